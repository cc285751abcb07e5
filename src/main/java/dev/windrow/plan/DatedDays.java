package dev.windrow.plan;

import static java.util.Objects.requireNonNull;

import dev.windrow.catalog.Column;
import dev.windrow.sql.SqlText;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Names;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Days by their number since 1970, which state can store and compare faster than their values.
 *
 * @param undated NULL and sentinel days, which are always read from their own pieces
 */
record DatedDays(TreeMap<Long, SourceDay> byNumber, List<SourceDay> undated) {
  static final Column NUMBER = new Column(Names.PREFIX + "day", "int");

  static DatedDays of(List<SourceDay> days) {
    TreeMap<Long, SourceDay> byNumber = new TreeMap<>();
    days.stream()
        .filter(day -> day.day().date() != null)
        .forEach(day -> byNumber.put(number(day), day));
    return new DatedDays(byNumber, days.stream().filter(day -> day.day().date() == null).toList());
  }

  /** The numbers must tell the days apart, and sort them as the engine sorts their values. */
  static Optional<String> misfit(Situation situation) {
    List<SourceDay> dated =
        situation.days().stream().filter(day -> day.day().date() != null).toList();
    return !dated.isEmpty() && of(dated).dated().equals(dated)
        ? Optional.empty()
        : Optional.of("the partitions are not dates in one spelling");
  }

  static long number(SourceDay day) {
    return requireNonNull(day.day().date()).toEpochDay();
  }

  static long number(String dayId) {
    return LocalDate.parse(SourceDay.nameOf(dayId)).toEpochDay();
  }

  List<SourceDay> dated() {
    return List.copyOf(byNumber.values());
  }

  /** For each day column, its value as a function of the number. */
  Map<String, String> columns(List<Column> dayColumns) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (Column column : dayColumns) {
      List<String> values = new ArrayList<>();
      for (long number = byNumber.firstKey(); number <= byNumber.lastKey(); number++) {
        SourceDay day = byNumber.get(number);
        values.add(
            day == null
                ? "NULL"
                : SqlText.literal(day.day().values().get(columns.size()), column.type()));
      }
      columns.put(
          column.name(),
          "array(%s)[%s - %d]"
              .formatted(String.join(", ", values), NUMBER.name(), byNumber.firstKey()));
    }
    return columns;
  }
}
