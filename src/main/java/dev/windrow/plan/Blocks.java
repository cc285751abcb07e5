package dev.windrow.plan;

import dev.windrow.state.Inventory;
import dev.windrow.state.Piece;
import dev.windrow.state.SourceDay;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps merges of runs of 4, 16, 64 and 256 days. Runs are aligned to the calendar, so each is
 * built once, a window is a handful of them, and a changed day spoils only those that hold it.
 */
final class Blocks implements Keeper {
  private static final int FANOUT = 4;
  private static final int LONGEST = 256;

  /** The days that are present in one aligned run. */
  private record Run(int length, List<SourceDay> days) {}

  @Override
  public Strategy strategy() {
    return Strategy.BLOCKS;
  }

  @Override
  public Optional<String> misfit(Situation situation, Grain grain) {
    return grain.merges() ? DatedDays.misfit(situation) : Optional.of("rows are kept unmerged");
  }

  /** Averaged over where the window starts, so that the estimate is the same every day. */
  @Override
  public double steadyCost(Situation situation, Grain grain, Costs costs) {
    TreeMap<Integer, Double> runsByLength = new TreeMap<>();
    for (List<SourceDay> days : situation.classes()) {
      for (int start = 0; start < LONGEST; start++) {
        for (long day = start; day < start + days.size(); ) {
          int length = longestRun(day, start + days.size() - 1L);
          runsByLength.merge(length, 1.0 / LONGEST, Double::sum);
          day += length;
        }
      }
    }
    double reading = 0;
    for (Map.Entry<Integer, Double> runs : runsByLength.entrySet()) {
      reading += runs.getValue() * (costs.open(1) + costs.merge(costs.pieceRows(runs.getKey())));
    }
    double upkeep = 0;
    for (int length = FANOUT; length <= runsByLength.lastKey(); length *= FANOUT) {
      double rowsIn = FANOUT * costs.pieceRows((double) length / FANOUT);
      upkeep += (Costs.STEP + costs.merge(rowsIn) + costs.write(costs.rows(length))) / length;
    }
    return reading + upkeep;
  }

  @Override
  public Layer plan(Situation situation, Grain grain) {
    String kind = grain.kind(strategy());
    List<Layer.Holding> holdings = new ArrayList<>();
    Set<String> kept = new HashSet<>();
    List<Piece.Draft> missing = new ArrayList<>();
    List<View.Part> inputs = new ArrayList<>();
    for (List<SourceDay> days : situation.classes()) {
      for (Run run : cover(days)) {
        Piece.Draft block = draft(kind, run);
        holdings.add(new Layer.Holding(block.id(), run.days.get(0)));
        // The shorter runs inside will be read when the window's start passes through this one.
        withInnerRuns(run).forEach(inner -> kept.add(draft(kind, inner).id()));
        if (run.days.size() > 1 && !situation.inventory().has(block.id())) {
          storedParts(kind, run, situation.inventory())
              .forEach(id -> inputs.add(View.Part.of(id, missing.size())));
          missing.add(block);
        }
      }
    }
    View view =
        new View(situation.prefix() + "runs", grain.columns(), List.of(Grain.PIECE), inputs);
    Step.Merge merge =
        new Step.Merge(
            missing.size() + (missing.size() == 1 ? " block" : " blocks") + " of days",
            grain.merge(
                view.name(),
                missing.size() > 1,
                false,
                new Costs(situation, grain).shrinks(inputs.size(), inputs.size())),
            List.of(view),
            missing);
    return new Layer(
        missing.isEmpty() ? List.of() : List.of(merge),
        List.of(Layer.plain(situation, grain, "blocks", holdings)),
        kept,
        false);
  }

  /** The fewest runs that lie wholly between the first and the last of the days. */
  private static List<Run> cover(List<SourceDay> days) {
    DatedDays dated = DatedDays.of(days);
    List<Run> runs = new ArrayList<>();
    dated.undated().forEach(day -> runs.add(new Run(1, List.of(day))));
    if (!dated.byNumber().isEmpty()) {
      long last = dated.byNumber().lastKey();
      for (long day = dated.byNumber().firstKey(); day <= last; ) {
        int length = longestRun(day, last);
        runs.add(new Run(length, List.copyOf(dated.byNumber().subMap(day, day + length).values())));
        day += length;
      }
    }
    return runs.stream().filter(run -> !run.days.isEmpty()).toList();
  }

  private static int longestRun(long first, long last) {
    int length = LONGEST;
    while (first % length != 0 || first + length - 1 > last) {
      length /= FANOUT;
    }
    return length;
  }

  private static List<Run> quarters(Run run) {
    int length = run.length / FANOUT;
    return run.days.size() == 1
        ? List.of()
        : run.days.stream()
            .collect(
                Collectors.groupingBy(
                    day -> DatedDays.number(day) / length, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(days -> new Run(length, days))
            .toList();
  }

  private static Stream<Run> withInnerRuns(Run run) {
    return Stream.concat(Stream.of(run), quarters(run).stream().flatMap(Blocks::withInnerRuns));
  }

  private static Stream<String> storedParts(String kind, Run run, Inventory inventory) {
    String id = draft(kind, run).id();
    return run.days.size() == 1 || inventory.has(id)
        ? Stream.of(id)
        : quarters(run).stream().flatMap(quarter -> storedParts(kind, quarter, inventory));
  }

  private static Piece.Draft draft(String kind, Run run) {
    return run.days.size() == 1
        ? new Piece.Draft(run.days.get(0).id(), "", List.of())
        : Piece.Draft.merge(kind, Layer.ids(run.days));
  }
}
