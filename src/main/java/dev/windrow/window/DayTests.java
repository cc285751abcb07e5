package dev.windrow.window;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The expressions by which the rest tells days apart. Days on which they all agree form a class,
 * whose partials can be merged ahead of time and shown to the rest as any one of its days.
 */
public record DayTests(List<Test> tests, Explosions explosions, boolean readsClock) {
  /** What the rest does with a test's outcome. */
  public enum Use {
    /** Admits a row, or a value to a distinct aggregate. */
    GATE,
    /** Feeds an aggregate that counts duplicates. */
    MEASURE,
    /** Anything else, such as a group key. */
    VALUE
  }

  /** An expression over the day columns and exploded constants. */
  public record Test(String sql, Use use) {}

  /**
   * The outcomes of the tests on the days of a window.
   *
   * @param classes for each day, the number of its class
   * @param lastDayDecides whether a key's last day says all that distinct aggregates ask of its
   *     days
   */
  public record Outcomes(List<Integer> classes, boolean lastDayDecides) {}

  public Outcomes on(List<Day> days, Layout layout, Catalog catalog) {
    List<List<List<@Nullable String>>> byDay = new ArrayList<>();
    days.forEach(day -> byDay.add(new ArrayList<>()));
    if (!tests.isEmpty()) {
      String query =
          Stream.of(
                  Stream.of(Window.INDEX.name()),
                  tests.stream().map(Test::sql),
                  explosions.columns().stream())
              .flatMap(Function.identity())
              .collect(joining(", ", "SELECT ", explosions.from()));
      Rows input = Window.numbered(layout.dayColumns(), days.stream().map(Day::values).toList());
      for (List<@Nullable String> row : catalog.evaluate(input, query)) {
        byDay.get(Window.index(row)).add(row.subList(1, row.size()));
      }
    }
    Map<List<List<@Nullable String>>, Integer> numbers = new HashMap<>();
    List<Integer> classes = new ArrayList<>();
    for (List<List<@Nullable String>> rows : byDay) {
      rows.sort(Comparator.comparing(row -> row.subList(tests.size(), row.size()).toString()));
      numbers.putIfAbsent(rows, numbers.size());
      classes.add(requireNonNull(numbers.get(rows)));
    }
    return new Outcomes(
        classes,
        tests.stream().noneMatch(test -> test.use == Use.VALUE)
            && IntStream.range(1, days.size())
                .allMatch(day -> gatesStayOpen(byDay.get(day - 1), byDay.get(day))));
  }

  /** With "the week before last" as a gate, a key seen then and since would be missed. */
  private boolean gatesStayOpen(
      List<List<@Nullable String>> earlier, List<List<@Nullable String>> later) {
    for (int row = 0; row < earlier.size(); row++) {
      for (int test = 0; test < tests.size(); test++) {
        if (tests.get(test).use == Use.GATE
            && "true".equals(earlier.get(row).get(test))
            && !"true".equals(later.get(row).get(test))) {
          return false;
        }
      }
    }
    return true;
  }
}
