package dev.windrow.plan;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.window.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps one row for each key, with the partials of its days in an array. Any day can be taken out
 * without an inverse, and a key is stored and shuffled once however many days it was seen on.
 */
final class History extends Folding {
  private static final String DAYS = Names.PREFIX + "days";

  /** Entries of arrays, against rows: filtering and collecting them is not compiled. */
  private static final double ENTRY_WEIGHT = 0.8;

  @Override
  public Strategy strategy() {
    return Strategy.HISTORY;
  }

  @Override
  public Optional<String> misfit(Situation situation, Grain grain) {
    return grain.isGrouped()
        ? DatedDays.misfit(situation)
        : Optional.of("rows are not grouped by keys");
  }

  @Override
  public double steadyCost(Situation situation, Grain grain, Costs costs) {
    double keys = costs.rows(situation.days().size());
    double entries = ENTRY_WEIGHT * situation.days().size() * costs.dayRows();
    return Costs.STEP + 2 * costs.merge(keys) + costs.merge(entries) + costs.write(keys + entries);
  }

  @Override
  List<Column> stored(Grain grain) {
    String entry =
        entry(grain).stream()
            .map(field -> field.name() + ": " + field.type())
            .collect(joining(", "));
    return Stream.concat(
            grain.keeping(partial -> false).columns().stream(),
            Stream.of(new Column(DAYS, "ARRAY<STRUCT<" + entry + ">>")))
        .toList();
  }

  @Override
  boolean canRemove(Difference way, DatedDays days) {
    return true;
  }

  @Override
  String fold(Grain grain, String old, String added, String stays, boolean shrinks) {
    String keys = grain.keyColumns().stream().map(key -> key + ", ").collect(joining());
    return """
        SELECT %1$sflatten(collect_list(%2$s)) AS %2$s
        FROM (SELECT %1$sfilter(%2$s, wr__e -> %3$s) AS %2$s FROM %4$s
              UNION ALL SELECT %1$sarray(struct(%5$s)) FROM %6$s) seen%7$s
        HAVING sum(size(seen.%2$s)) > 0"""
        .formatted(
            keys,
            DAYS,
            stays.formatted("wr__e." + DatedDays.NUMBER.name()),
            old,
            String.join(", ", Column.names(entry(grain))),
            added,
            Grain.groupBy(grain.keyColumns()));
  }

  @Override
  Layer.Branch branch(
      Situation situation, Grain grain, View piece, Map<String, String> dayColumns) {
    return new Layer.Branch(
        piece, piece.name() + " LATERAL VIEW inline(" + DAYS + ") wr__e", dayColumns);
  }

  private static List<Column> entry(Grain grain) {
    Stream<Column> partials =
        grain.partials().stream()
            .map(partial -> new Column(partial.name(), grain.type(partial.name())));
    return Stream.concat(Stream.of(DatedDays.NUMBER), partials).toList();
  }
}
