package dev.windrow.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.windrow.catalog.Column;
import dev.windrow.sql.SqlText;
import dev.windrow.state.SourceDay;
import dev.windrow.window.DayPart;
import dev.windrow.window.Split;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the SQL that reads chosen days of a source. */
public final class DayReads {
  /** A first run publishes after each batch, and so resumes where it stopped. */
  private static final int BATCH_DAYS = 32;

  /**
   * Grouping by the day as well costs twice as much a row. From here on, more queries cost less.
   */
  private static final double ROWS_FOR_OWN_STEP = 1_000_000;

  private DayReads() {}

  /** The steps that make the pieces of the missing days. */
  public static List<Step.ReadDays> steps(Situation situation) {
    int batch = situation.sizes().rows() >= ROWS_FOR_OWN_STEP ? 1 : BATCH_DAYS;
    return Lists.partition(situation.missingDays(), batch).stream()
        .map(days -> step(situation.split(), days))
        .toList();
  }

  /** A query with the columns of the day part, for the engine to type. */
  public static String schemaQuery(Split split) {
    return split.dayPart().sql(split.scan().table().name().sql(), List.of(), null);
  }

  private static Step.ReadDays step(Split split, List<SourceDay> days) {
    DayPart.Label label =
        days.size() == 1
            ? null
            : new DayPart.Label(
                Step.LABEL,
                position(split, days),
                split.layout().dayColumns().stream().map(Column::sql).toList());
    String first = days.get(0).day().label();
    return new Step.ReadDays(
        "the partials of "
            + (days.size() == 1
                ? first
                : days.size()
                    + " days, "
                    + first
                    + " to "
                    + days.get(days.size() - 1).day().label()),
        split.dayPart().sql(split.scan().table().name().sql(), List.of(filter(split, days)), label),
        days);
  }

  /** The position of a row's day among the days. */
  static String position(Split split, List<SourceDay> days) {
    List<Column> columns = split.layout().dayColumns();
    return IntStream.range(0, days.size())
        .mapToObj(i -> "WHEN " + anyOf(columns, List.of(days.get(i).day().values())) + " THEN " + i)
        .collect(joining(" ", "CASE ", " ELSE raise_error('a row of no known day') END"));
  }

  /** Names each partition, so that one which appears meanwhile is not read. */
  static String filter(Split split, List<SourceDay> days) {
    return anyOf(
        split.scan().table().partitionColumns(),
        days.stream().flatMap(day -> day.day().partitions().stream()).toList());
  }

  /** Values that are followed by the same combinations share one IN list. */
  private static String anyOf(List<Column> columns, List<List<@Nullable String>> rows) {
    Map<Optional<String>, List<List<@Nullable String>>> tails = new LinkedHashMap<>();
    for (List<@Nullable String> row : rows) {
      tails
          .computeIfAbsent(Optional.ofNullable(row.get(0)), unused -> new ArrayList<>())
          .add(row.subList(1, row.size()));
    }
    Map<String, List<Optional<String>>> valuesByTail = new LinkedHashMap<>();
    tails.forEach(
        (value, tail) ->
            valuesByTail
                .computeIfAbsent(
                    columns.size() == 1
                        ? ""
                        : " AND " + anyOf(columns.subList(1, columns.size()), tail),
                    unused -> new ArrayList<>())
                .add(value));
    return or(
        valuesByTail.entrySet().stream()
            .map(group -> isAnyOf(columns.get(0), group.getValue()) + group.getKey())
            .toList());
  }

  private static String isAnyOf(Column column, List<Optional<String>> values) {
    List<String> literals =
        values.stream()
            .flatMap(Optional::stream)
            .map(value -> SqlText.literal(value, column.type()))
            .toList();
    List<String> tests = new ArrayList<>();
    if (!literals.isEmpty()) {
      tests.add(
          column.sql()
              + (literals.size() == 1
                  ? " = " + literals.get(0)
                  : " IN (" + String.join(", ", literals) + ")"));
    }
    if (literals.size() < values.size()) {
      tests.add(column.sql() + " IS NULL");
    }
    return or(tests);
  }

  private static String or(List<String> tests) {
    return tests.size() == 1 ? tests.get(0) : "(" + String.join(" OR ", tests) + ")";
  }
}
