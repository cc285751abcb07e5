package dev.windrow.rules.windows;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.window.WindowShape;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A test of the day that no partition can pass, because its two sides spell days differently. */
public final class WindowSelectsNothing implements Rule {
  private static final Pattern UNQUOTED_DATE = Pattern.compile("(?:19|20)\\d\\d-[01]\\d-[0-3]\\d");
  private static final Set<String> TAKE_A_DATE =
      Set.of(
          "date_add",
          "date_sub",
          "dateadd",
          "add_months",
          "datediff",
          "next_day",
          "last_day",
          "trunc",
          "date_format");
  private static final Set<String> GIVE_A_DATE =
      Set.of(
          "date_add",
          "date_sub",
          "dateadd",
          "add_months",
          "next_day",
          "last_day",
          "trunc",
          "to_date",
          "date",
          "current_date");

  @Override
  public String name() {
    return "window-selects-nothing";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A `yyyyMMdd` day that meets a DATE, or an unquoted date that becomes a subtraction.",
        """
        Engines do not read `'20240301'` as a date: `date_sub` of it is NULL, and so is its comparison
        with a DATE. Without quotes, `2024-03-01` is the number 2020. The job succeeds and writes no
        rows. A mismatch is reported only if the window takes no day of a calendar, under every
        spelling that the table's partitions may have.
        """,
        "SELECT count(*) FROM orders WHERE ds >= date_sub('20240301', 6) AND ds <= '20240301'",
        """
        SELECT count(*) FROM orders
        WHERE ds >= date_format(date_sub(from_unixtime(unix_timestamp('20240301', 'yyyyMMdd'), 'yyyy-MM-dd'), 6), 'yyyyMMdd')
          AND ds <= '20240301'
        """,
        "Quotes the date, or converts between the spellings. Unsafe, since the rows change.",
        """
        Run on Spark 4.3 with ANSI mode off and on Hive 4.0.1: `date_sub('20240301', 1)` is NULL, and
        a `yyyyMMdd` column compared with a DATE selects nothing. In ANSI mode Spark fails instead.
        """);
  }

  @Override
  public List<Finding> check(RuleContext context) {
    List<Finding> findings = new ArrayList<>(subtractions(context));
    if (findings.isEmpty()) {
      for (WindowRead read : WindowReads.in(context)) {
        if (read.shape().filter(shape -> shape.kind() == WindowShape.Kind.EMPTY).isPresent()) {
          mismatch(context, read).ifPresent(findings::add);
        }
      }
    }
    return findings;
  }

  private List<Finding> subtractions(RuleContext context) {
    return context
        .model()
        .walk(Expr.Operator.class)
        .filter(operator -> operator.symbol().equals("-"))
        .map(Expr::span)
        .filter(
            span -> UNQUOTED_DATE.matcher(context.sql()).region(span.start(), span.end()).matches())
        .distinct()
        .map(
            span ->
                Finding.of(
                        this,
                        span,
                        "Without quotes, %s is a subtraction, and gives a number that matches no day."
                            .formatted(context.statement().asWritten(span)),
                        Finding.WRONG_ROWS)
                    .with(Fix.unsafe(around(span, "'", "'"))))
        .toList();
  }

  private Optional<Finding> mismatch(RuleContext context, WindowRead read) {
    boolean isCompact = read.window().layout().example().equals(WindowCalendar.COMPACT_EXAMPLE);
    Predicate<Expr> isCompactDay =
        each -> WindowCalendar.isCompactDay(each) || (isCompact && read.isDay(each));
    List<Fix.Change> changes = new ArrayList<>();
    for (Expr test : read.tests()) {
      for (Expr inner : test.subexpressions().toList()) {
        if (inner instanceof Expr.Operator comparison
            && inner.operands().stream().anyMatch(read::isDay)) {
          comparison
              .operands()
              .forEach(operand -> changes.addAll(respelled(context, read, operand, isCompact)));
        } else if (inner instanceof Expr.Call call && TAKE_A_DATE.contains(call.name())) {
          call.arguments().stream()
              .filter(isCompactDay)
              .forEach(day -> changes.addAll(asDate(day)));
        }
      }
    }
    String message =
        "This window takes no day of %s: a day spelled yyyyMMdd is used as a DATE, which gives NULL.%s"
            .formatted(read.tableName(), read.caveat());
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Finding.of(this, read.place(), message, Finding.WRONG_ROWS).with(Fix.unsafe(changes)));
  }

  /** Gives what is compared with the day column the column's own spelling. */
  private static List<Fix.Change> respelled(
      RuleContext context, WindowRead read, Expr operand, boolean isCompact) {
    if (isCompact) {
      return isDate(operand) ? around(operand.span(), "date_format(", ", 'yyyyMMdd')") : List.of();
    }
    boolean isStated =
        context.statement().standInsWithin(operand.span()).stream()
            .noneMatch(ParsedStatement.StandIn::guessed);
    return isStated
            && WindowCalendar.isCompactDay(operand)
            && read.window().layout().dayColumns().get(0).type().equals("date")
        ? asDate(operand)
        : List.of();
  }

  private static boolean isDate(Expr expression) {
    return (expression instanceof Expr.Call call && GIVE_A_DATE.contains(call.name()))
        || (expression instanceof Expr.Cast cast && cast.type().equals("date"))
        || (expression instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.TYPED)
        || (expression instanceof Expr.Operator shift
            && shift.symbol().matches("[-+]")
            && isDate(shift.operands().get(0)));
  }

  /** In words that Hive has too. */
  private static List<Fix.Change> asDate(Expr day) {
    boolean isNumber =
        day instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER;
    String quote = isNumber ? "'" : "";
    return around(
        day.span(),
        "from_unixtime(unix_timestamp(" + quote,
        quote + ", 'yyyyMMdd'), 'yyyy-MM-dd')");
  }

  private static List<Fix.Change> around(Span span, String before, String after) {
    return List.of(
        Fix.Change.insert(span.start(), Snippet.text(before)),
        Fix.Change.insert(span.end(), Snippet.text(after)));
  }
}
