package dev.windrow.window;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which partition columns of a table make up its day. A wrong guess costs speed, never rows.
 *
 * @param example a value of a single day column, which shows how days are spelled
 */
public record Layout(List<Column> dayColumns, String example) {
  private static final String ISO_EXAMPLE = "2024-03-01";
  private static final Pattern DAY_NAME =
      Pattern.compile("(.*_)?(dt|ds|pt|day|date|ymd|dateid|bizdate)(_.*)?|.*(date|day)");
  private static final List<Pattern> CALENDAR_NAMES =
      Stream.of("(.*_)?(year|yr|yyyy|y)", "(.*_)?(month|mon|mm|m)", "(.*_)?(day|dd|d)")
          .map(Pattern::compile)
          .toList();

  /** Judges by the values of the partitions, and by names and types where there are none. */
  public static Layout of(CatalogEntry.Table table, List<List<@Nullable String>> partitions) {
    List<Column> columns = table.partitionColumns();
    for (int i = 0; i < columns.size(); i++) {
      for (List<@Nullable String> partition : partitions) {
        String value = partition.get(i);
        if (value != null && Dates.startOf(value).isPresent()) {
          return new Layout(List.of(columns.get(i)), value);
        }
      }
    }
    List<Column> calendar =
        CALENDAR_NAMES.stream().flatMap(name -> named(columns, name).stream()).toList();
    if (calendar.size() >= 2) {
      return new Layout(calendar, ISO_EXAMPLE);
    }
    Column day = named(columns, DAY_NAME).orElse(columns.get(0));
    return new Layout(List.of(day), day.type().endsWith("int") ? "20240301" : ISO_EXAMPLE);
  }

  /** The date of a day, unless its values are NULL, a sentinel or no single day. */
  public Optional<LocalDate> date(List<@Nullable String> day) {
    List<String> values = day.stream().filter(Objects::nonNull).toList();
    if (values.size() != day.size()) {
      return Optional.empty();
    }
    return switch (values.size()) {
      case 1 -> Dates.parse(values.get(0));
      case 3 -> Dates.date(values.get(0), values.get(1), values.get(2)).filter(Layout::isRecent);
      default -> Optional.empty();
    };
  }

  /** The values that the day columns would have on a date. */
  public List<String> valuesOn(LocalDate date) {
    return dayColumns.size() == 1
        ? List.of(spell(date))
        : List.of(date.toString().split("-")).subList(0, dayColumns.size());
  }

  /** The example starts with a date, and may go on with an hour. */
  private String spell(LocalDate date) {
    String separator = Character.isDigit(example.charAt(4)) ? "" : example.substring(4, 5);
    String day = date.toString().replace("-", separator);
    return day + example.substring(day.length());
  }

  private static boolean isRecent(LocalDate date) {
    return date.getYear() / 100 == 20;
  }

  private static Optional<Column> named(List<Column> columns, Pattern name) {
    return columns.stream().filter(column -> name.matcher(column.name()).matches()).findFirst();
  }
}
