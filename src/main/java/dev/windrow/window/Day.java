package dev.windrow.window;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One day of a window.
 *
 * @param values those of the day columns, as the engine prints them
 * @param date null for NULL, a sentinel, or values that are no date
 * @param partitions the partitions of the day that the window takes, as the metastore spells them
 */
public record Day(
    List<@Nullable String> values,
    @Nullable LocalDate date,
    List<List<@Nullable String>> partitions) {
  static Comparator<Day> order(List<Column> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(position -> order(columns, position))
        .reduce(Comparator::thenComparing)
        .orElseThrow();
  }

  private static Comparator<Day> order(List<Column> columns, int position) {
    Comparator<String> values =
        columns.get(position).type().endsWith("int")
            ? Comparator.comparingLong(Long::parseLong)
            : Comparator.naturalOrder();
    Comparator<@Nullable String> nullsFirst = Comparator.nullsFirst(values);
    return (first, second) ->
        nullsFirst.compare(first.values.get(position), second.values.get(position));
  }

  public String label() {
    return date != null
        ? date.toString()
        : values.stream().map(String::valueOf).collect(joining("/"));
  }
}
