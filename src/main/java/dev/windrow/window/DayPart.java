package dev.windrow.window;

import static java.util.stream.Collectors.joining;

import dev.windrow.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is computed from each day of a table and kept. It never depends on the run date. */
public record DayPart(
    List<String> lateralViews,
    List<String> filters,
    List<Key> keys,
    List<Partial> partials,
    Shape shape) {
  /**
   * A column that the rest reads.
   *
   * @param structural false if it only feeds distinct aggregates, or only rides with a ranked row
   */
  public record Key(String name, String sql, boolean structural) {
    public String column() {
      return SqlText.name(name);
    }
  }

  /**
   * A summary of the rows that have the same keys.
   *
   * @param count for a sum with an inverse, the partial that counts its values, and so tells 0 from
   *     NULL
   * @param perDay whether it is the least or greatest of a value that is the same all day
   */
  public record Partial(
      String name, Primitive primitive, String argument, @Nullable String count, boolean perDay) {}

  /** How the rows of a day are reduced. */
  public sealed interface Shape {}

  /** To one row for each combination of keys, with the partials. */
  public record Grouped() implements Shape {}

  /** Not at all, but for the filters and the choice of columns. */
  public record Narrowed() implements Shape {}

  /**
   * To the best rows for each combination of structural keys.
   *
   * @param order over the names of keys
   * @param newestFirst whether rows of a later day always rank before those of an earlier one
   */
  public record Ranked(String function, int limit, List<String> order, boolean newestFirst)
      implements Shape {
    /** The best rows of a relation. */
    public String of(String relation, List<String> columns, List<String> within) {
      String rank = Names.PREFIX + "rank";
      return "SELECT %s\nFROM (SELECT *, %s() OVER (%sORDER BY %s) AS %s\n  FROM %s) %s\nWHERE %s <= %d"
          .formatted(
              String.join(", ", columns),
              function,
              within.isEmpty() ? "" : "PARTITION BY " + String.join(", ", within) + " ",
              order.isEmpty() ? "1" : String.join(", ", order),
              rank,
              relation,
              Names.PREFIX + "ranked",
              rank,
              limit);
    }
  }

  /** A value that tells apart the days of one step, and the columns that it is computed from. */
  public record Label(String name, String sql, List<String> dayColumns) {}

  public List<String> columns() {
    return Stream.concat(keys.stream().map(Key::column), partials.stream().map(Partial::name))
        .toList();
  }

  public List<String> structuralKeys() {
    return keys.stream().filter(Key::structural).map(Key::column).toList();
  }

  /** The same for all day parts that compute the same, however they were spelled. */
  public String identity() {
    return SqlText.normalize(sql("t", List.of(), null));
  }

  /**
   * The query.
   *
   * @param tests what picks the partitions
   * @param label null if the source is a single day
   */
  public String sql(String source, List<String> tests, @Nullable Label label) {
    List<String> items = new ArrayList<>();
    List<String> groups = new ArrayList<>(label == null ? List.of() : label.dayColumns);
    for (Key key : keys) {
      items.add(key.sql.equals(key.column()) ? key.sql : key.sql + " AS " + key.column());
      groups.add(key.sql);
    }
    for (Partial partial : partials) {
      // min and max of a string would make Spark sort every source row.
      String sql =
          partial.perDay ? partial.argument : partial.primitive.summarize(partial.argument);
      items.add(sql + " AS " + partial.name);
      if (partial.perDay) {
        groups.add(sql);
      }
    }
    if (label != null) {
      items.add(label.sql + " AS " + label.name);
    }
    String rows = "SELECT " + String.join(",\n       ", items) + from(source, tests);
    if (shape instanceof Ranked ranked) {
      List<String> named = label == null ? List.of() : List.of(label.name);
      return ranked.of(
          "(" + rows + ") " + Names.PREFIX + "day",
          Stream.concat(columns().stream(), named.stream()).toList(),
          Stream.concat(named.stream(), structuralKeys().stream()).toList());
    } else if (shape instanceof Narrowed) {
      return rows;
    }
    return rows
        + (groups.isEmpty()
            ? "\nHAVING count(1) > 0"
            : "\nGROUP BY " + groups.stream().distinct().collect(joining(", ")));
  }

  /** The FROM and WHERE clauses. */
  public String from(String source, List<String> tests) {
    Stream<String> all = Stream.concat(tests.stream(), filters.stream());
    return Stream.concat(Stream.of("\nFROM " + source), lateralViews.stream()).collect(joining(" "))
        + (tests.isEmpty() && filters.isEmpty() ? "" : "\nWHERE " + Window.all(all));
  }
}
