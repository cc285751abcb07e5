package dev.windrow.plan;

import dev.windrow.state.Piece;
import dev.windrow.state.SourceDay;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps a running total for each class of days. It takes the nearest total, subtracts the stored
 * partials of the days that left or changed, and adds the new ones. Late data, gaps, reruns and
 * backfills are all this one step, and it never needs a day that the source has dropped.
 */
final class Slide implements Keeper {
  /** A slide reads three pieces, so fewer days than this are cheaper to read as they are. */
  private static final int FEWEST_DAYS = 4;

  @Override
  public Strategy strategy() {
    return Strategy.SLIDE;
  }

  @Override
  public Optional<String> misfit(Situation situation, Grain grain) {
    return grain.hasInverse() || (grain.merges() && situation.grows())
        ? Optional.empty()
        : Optional.of("an old day cannot be subtracted exactly");
  }

  @Override
  public double steadyCost(Situation situation, Grain grain, Costs costs) {
    double upkeep = 0;
    double rows = 0;
    for (List<SourceDay> days : situation.classes()) {
      if (days.size() < FEWEST_DAYS) {
        rows += days.size() * costs.dayRows();
      } else {
        double total = costs.rows(days.size());
        upkeep +=
            costs.merge(total + (situation.grows() ? 1 : 2) * costs.dayRows()) + costs.write(total);
        rows += total;
      }
    }
    boolean skipsGrouping = isTotal(situation, grain) && situation.split().editsForTotal() != null;
    return (upkeep > 0 ? Costs.STEP + upkeep : 0)
        + costs.open(situation.classes().size())
        + (skipsGrouping ? costs.read(rows) : costs.merge(rows));
  }

  @Override
  public Layer plan(Situation situation, Grain grain) {
    String kind = grain.kind(strategy());
    List<Layer.Holding> holdings = new ArrayList<>();
    Set<String> totals = new HashSet<>();
    Map<Piece.Draft, Difference> missing = new LinkedHashMap<>();
    for (List<SourceDay> days : situation.classes()) {
      if (days.size() < FEWEST_DAYS) {
        days.forEach(day -> holdings.add(Layer.Holding.of(day)));
        continue;
      }
      Piece.Draft total = Piece.Draft.merge(kind, Layer.ids(days));
      holdings.add(new Layer.Holding(total.id(), days.get(0)));
      totals.add(total.id());
      if (!situation.inventory().has(total.id())) {
        missing.put(
            total,
            Difference.nearest(
                situation.inventory().ofKind(kind),
                days,
                way ->
                    way.removed().isEmpty()
                        || (grain.hasInverse()
                            && way.removed().stream().allMatch(situation.inventory()::has))));
      }
    }
    return new Layer(
        missing.isEmpty() ? List.of() : List.of(merge(situation, grain, missing)),
        List.of(Layer.plain(situation, grain, "totals", holdings)),
        totals,
        isTotal(situation, grain));
  }

  private static boolean isTotal(Situation situation, Grain grain) {
    return grain.equals(Grain.whole(situation))
        && situation.classes().size() == 1
        && situation.days().size() >= FEWEST_DAYS;
  }

  private static Step.Merge merge(
      Situation situation, Grain grain, Map<Piece.Draft, Difference> missing) {
    List<View.Part> parts = new ArrayList<>();
    List<Difference> ways = List.copyOf(missing.values());
    for (int i = 0; i < ways.size(); i++) {
      int label = i;
      Difference way = ways.get(i);
      Stream.concat(Stream.ofNullable(way.base()).map(Piece::id), Layer.ids(way.added()).stream())
          .forEach(id -> parts.add(View.Part.of(id, label, 1)));
      way.removed().forEach(id -> parts.add(View.Part.of(id, label, -1)));
    }
    View view =
        new View(
            situation.prefix() + "changes",
            grain.columns(),
            List.of(Grain.PIECE, Grain.SIGN),
            parts);
    boolean subtracts = ways.stream().anyMatch(way -> !way.removed().isEmpty());
    return new Step.Merge(
        ways.size() == 1
            ? "the running total, " + ways.get(0).inWords()
            : ways.size() + " running totals",
        grain.merge(
            view.name(),
            ways.size() > 1,
            subtracts,
            new Costs(situation, grain).shrinks(parts.size(), situation.days().size())),
        List.of(view),
        List.copyOf(missing.keySet()));
  }
}
