package dev.windrow.window;

import dev.windrow.sql.Expr;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes dates in literals and partition values, where a shell may have put the run date. */
public final class Dates {
  private static final Pattern DAY =
      Pattern.compile("(?<!\\d)(20\\d\\d)([-/_.]?)(0[1-9]|1[0-2])\\2(0[1-9]|[12]\\d|3[01])");
  private static final Pattern MONTH_OR_EPOCH =
      Pattern.compile("20\\d\\d[-/]?(0[1-9]|1[0-2])%?|(1[2-9]|2[01])\\d{8}(\\d{3}){0,2}l?");
  private static final Set<String> RELATIVE = Set.of("now", "today", "tomorrow", "yesterday");

  private Dates() {}

  /** Whether the literal may well be another one in tomorrow's run. */
  static boolean moves(Expr.Literal literal) {
    return DAY.matcher(literal.value()).find()
        || MONTH_OR_EPOCH.matcher(literal.value()).matches()
        || isRelative(literal);
  }

  /** Spark casts words such as {@code 'today'} by the clock. */
  static boolean isRelative(Expr.Literal literal) {
    return RELATIVE.contains(literal.value().strip().toLowerCase(Locale.ROOT));
  }

  /** The day that a value such as {@code 2024-03-01} or {@code 20240301} starts with. */
  public static Optional<LocalDate> startOf(String value) {
    Matcher day = DAY.matcher(value);
    return day.lookingAt() ? date(day) : Optional.empty();
  }

  /** The day that the value is, with nothing after it. */
  public static Optional<LocalDate> parse(String value) {
    Matcher day = DAY.matcher(value);
    return day.matches() ? date(day) : Optional.empty();
  }

  /** Every day that is written out in a text. */
  public static List<LocalDate> within(String text) {
    return DAY.matcher(text).results().flatMap(day -> date(day).stream()).toList();
  }

  /** Changes each day in a text, and keeps its spelling. */
  public static String replace(String text, UnaryOperator<LocalDate> change) {
    return DAY.matcher(text)
        .replaceAll(day -> date(day).map(change).map(to -> format(to, day)).orElse(day.group()));
  }

  /** A statement's text without the parts that change from one run date to the next. */
  public static String mask(String sql) {
    return DAY.matcher(sql).replaceAll("?").replaceAll("\\d{6,}", "?");
  }

  private static String format(LocalDate date, MatchResult like) {
    return date.toString().replace("-", like.group(2));
  }

  private static Optional<LocalDate> date(MatchResult day) {
    return date(day.group(1), day.group(3), day.group(4));
  }

  static Optional<LocalDate> date(String year, String month, String day) {
    try {
      return Optional.of(
          LocalDate.of(Integer.parseInt(year), Integer.parseInt(month), Integer.parseInt(day)));
    } catch (DateTimeException | NumberFormatException noDate) {
      return Optional.empty();
    }
  }
}
