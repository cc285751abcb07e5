package dev.windrow.plan;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.window.DayPart;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps each key with the last day on which it was seen, or each key's newest rows. One piece then
 * answers "seen in the last 1, 7 and 30 days", and a key expires when its last day does.
 */
final class Latest extends Folding {
  private static final String DAY = DatedDays.NUMBER.name();

  @Override
  public Strategy strategy() {
    return Strategy.LATEST;
  }

  @Override
  public Optional<String> misfit(Situation situation, Grain grain) {
    boolean lastDayIsEnough =
        grain.shape() instanceof DayPart.Ranked ranked
            ? ranked.newestFirst()
            : grain.isGrouped()
                && situation.outcomes().lastDayDecides()
                && (grain.partials().isEmpty() || !situation.split().needsAllDays());
    return lastDayIsEnough
        ? DatedDays.misfit(situation)
        : Optional.of("the job needs more of a key than its last day");
  }

  @Override
  public double steadyCost(Situation situation, Grain grain, Costs costs) {
    double total = costs.rows(situation.days().size());
    return Costs.STEP
        + costs.merge(total + costs.dayRows())
        + costs.write(total)
        + costs.merge(total);
  }

  @Override
  List<Column> stored(Grain grain) {
    return Stream.concat(
            grain.keeping(partial -> false).columns().stream(), Stream.of(DatedDays.NUMBER))
        .toList();
  }

  /** A key whose last day goes may have been seen before it, unless all earlier days go too. */
  @Override
  boolean canRemove(Difference way, DatedDays days) {
    long firstKept =
        days.dated().stream()
            .filter(day -> !way.added().contains(day))
            .mapToLong(DatedDays::number)
            .min()
            .orElse(0);
    return way.removed().stream().allMatch(id -> DatedDays.number(id) < firstKept);
  }

  @Override
  String fold(Grain grain, String old, String added, String stays, boolean shrinks) {
    String columns = stored(grain).stream().map(Column::sql).collect(joining(", "));
    String both =
        "(SELECT %1$s FROM %2$s WHERE %3$s\n      UNION ALL SELECT %1$s FROM %4$s) seen"
            .formatted(columns, old, stays.formatted(DAY), added);
    if (!grain.isGrouped()) {
      return grain.rank(both, List.of(DAY), List.of());
    }
    return Grain.select(
            Stream.concat(
                grain.keyColumns().stream(), Stream.of("max(%1$s) AS %1$s".formatted(DAY))))
        + "\nFROM "
        + (shrinks ? both : grain.shuffled(both, grain.keyColumns()))
        + (grain.keys().isEmpty() ? "\nHAVING count(1) > 0" : Grain.groupBy(grain.keyColumns()));
  }

  @Override
  Layer.Branch branch(
      Situation situation, Grain grain, View piece, Map<String, String> dayColumns) {
    Map<String, String> computed = new HashMap<>(dayColumns);
    for (DayPart.Partial partial : grain.partials()) {
      // Beside the row count, which nothing reads, the only partial here is max of a day column.
      computed.put(
          partial.name(),
          situation.shownDay().stream()
              .filter(column -> column.sql().equals(partial.argument()))
              .findFirst()
              .map(column -> dayColumns.get(column.name()))
              .orElse("1L"));
    }
    return new Layer.Branch(piece, piece.name(), computed);
  }
}
