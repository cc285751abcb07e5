package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.engine.Session;
import dev.windrow.plan.Strategy;
import dev.windrow.script.MappedText;
import dev.windrow.script.Variables;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs a job as written and through Windrow, in one session, and compares the rows. */
public final class Trial {
  private static final Pattern FLOAT = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

  private final Session session;
  private final Options options;

  /** A trial in a new session, which keeps its state in a database beside the given one. */
  Trial(String database, Strategy strategy) {
    this(database, new Options(strategy, database + "_state", Set.of(), Clock.systemUTC()));
  }

  Trial(String database, Options options) {
    this.session = TestEngine.session();
    this.options = options;
    sql("USE " + database);
  }

  Session session() {
    return session;
  }

  List<String> sql(String script) {
    return TestEngine.rows(session, script);
  }

  /** Returns the outcome of the first statement that reads a window, or else of the last. */
  Outcome check(String job, String today) {
    List<MappedText> statements = bind(job, today);
    List<String> expected = new ArrayList<>();
    statements.forEach(statement -> session.execute(statement.text(), expected::add));
    List<String> actual = new ArrayList<>();
    Runner runner = new Runner(session, options, step -> {});
    List<Outcome> outcomes =
        statements.stream().map(statement -> runner.run(statement, actual::add)).toList();
    assertSameRows(actual, expected, options.strategy() + " on " + today + ":\n" + job);
    return outcomes.stream()
        .filter(
            outcome ->
                !outcome.windows().isEmpty()
                    || !outcome.declined().stream().allMatch(Declined::isRoutine))
        .findFirst()
        .orElse(outcomes.get(outcomes.size() - 1));
  }

  /** Runs a job through Windrow alone. */
  Outcome run(String job, String today, Consumer<String> rows) {
    return new Runner(session, options, step -> {}).run(bind(job, today).get(0), rows);
  }

  static List<MappedText> bind(String job, String today) {
    LocalDate date = LocalDate.parse(today);
    Variables variables =
        new Variables(
            Map.of(
                "today",
                today,
                "bizdate",
                today.replace("-", ""),
                "start",
                date.minusDays(9).toString()),
            Map.of());
    return TestEngine.statements(job).stream().map(variables::bind).toList();
  }

  /** Doubles may differ in their last bits. Decimals print too few digits to slip through. */
  public static void assertSameRows(
      List<String> actual, List<String> expected, String description) {
    List<String> ours = actual.stream().sorted(Comparator.comparing(Trial::coarse)).toList();
    List<String> theirs = expected.stream().sorted(Comparator.comparing(Trial::coarse)).toList();
    boolean same =
        ours.size() == theirs.size()
            && IntStream.range(0, ours.size()).allMatch(i -> isClose(ours.get(i), theirs.get(i)));
    if (!same) {
      assertThat(ours).as(description).isEqualTo(theirs);
    }
  }

  private static String coarse(String row) {
    return FLOAT
        .matcher(row)
        .replaceAll(number -> String.valueOf((float) Double.parseDouble(number.group())));
  }

  private static boolean isClose(String ours, String theirs) {
    List<Double> left = numbers(ours);
    List<Double> right = numbers(theirs);
    return FLOAT.matcher(ours).replaceAll("#").equals(FLOAT.matcher(theirs).replaceAll("#"))
        && IntStream.range(0, left.size())
            .allMatch(
                i ->
                    Math.abs(left.get(i) - right.get(i))
                        <= 1e-11 * Math.max(1, Math.abs(right.get(i))));
  }

  private static List<Double> numbers(String row) {
    return FLOAT.matcher(row).results().map(number -> Double.valueOf(number.group())).toList();
  }
}
