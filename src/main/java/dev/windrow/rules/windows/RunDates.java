package dev.windrow.rules.windows;

import static java.util.stream.Collectors.toSet;

import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.ParsedStatement.StandIn;
import dev.windrow.script.Edits;
import dev.windrow.script.JobStatement;
import dev.windrow.script.MappedText;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Node;
import dev.windrow.window.Dates;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the run date gets into a statement. */
record RunDates(ParsedStatement statement) {
  static final LocalDate SAMPLE = JobStatement.SAMPLE_DATE;

  /** Whether a part of the statement may differ from one run to the next. */
  boolean dependsOnRun(Node node) {
    return hasVariable(node.span()) || readsClock(node);
  }

  boolean hasVariable(Span span) {
    return statement.standInsWithin(span).stream().anyMatch(RunDates::isDate);
  }

  /** The days that variables and the clock give on the sample date, and that move with it. */
  Set<LocalDate> movingDays() {
    List<LocalDate> today = Dates.within(statement.sql());
    List<LocalDate> tomorrow = Dates.within(on(SAMPLE.plusDays(1)).text());
    Stream<LocalDate> spelled =
        IntStream.range(0, Math.min(today.size(), tomorrow.size()))
            .filter(i -> !today.get(i).equals(tomorrow.get(i)))
            .mapToObj(today::get);
    Stream<LocalDate> clock = readsClock(statement.model()) ? Stream.of(SAMPLE) : Stream.empty();
    return Stream.concat(spelled, clock).collect(toSet());
  }

  /** A job that names yesterday and never today is a job about yesterday. */
  LocalDate runDate() {
    Set<LocalDate> days = movingDays();
    LocalDate yesterday = SAMPLE.minusDays(1);
    return days.contains(yesterday) && !days.contains(SAMPLE) ? yesterday : SAMPLE;
  }

  /** Whether a variable holds something other than a day that moves daily, such as a month. */
  boolean hasCoarseVariable(Span span) {
    return statement.standInsWithin(span).stream()
        .filter(RunDates::isDate)
        .anyMatch(
            each ->
                Dates.within(each.value().apply(SAMPLE))
                    .equals(Dates.within(each.value().apply(SAMPLE.plusDays(1)))));
  }

  MappedText on(LocalDate runDate) {
    Edits values = new Edits();
    statement.standIns().stream()
        .filter(RunDates::isDate)
        .forEach(each -> values.replace(each.span(), each.value().apply(runDate)));
    return statement.text().with(values);
  }

  static boolean isDate(StandIn standIn) {
    return !standIn.value().apply(SAMPLE).equals(standIn.value().apply(LocalDate.EPOCH));
  }

  static boolean readsClock(Node node) {
    return node.walk(Expr.Call.class).anyMatch(Functions::readsClock);
  }
}
