package dev.windrow.script;

import dev.windrow.script.Value.Day;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from its name and its uses whether an unbound variable holds a date, and in what form. */
final class DateGuesser {
  private static final int REACH = 60;
  private static final String DATE_WORD =
      "(?:\\w*(?:date|day|ymd|yyyymmdd)|dt|ds|pt|dte|time|datetime|nodash)";
  private static final Pattern DATE_NAME =
      Pattern.compile("(?:.*[_.])?" + DATE_WORD + "(?:[_\\d].*)?");
  private static final Pattern OTHER_NAME =
      Pattern.compile(
          ".*(?:table|tbl|dir|directory|path|location|db|col|column|field|format|update|_days|count|num)|(?:num|n)_.*");
  private static final Pattern FIELD = Pattern.compile("(.*?)(year|month|day|hour)");
  private static final Pattern MONTH_NAME =
      Pattern.compile("(?:.*_)?(?:month|ym|mon|mn|yyyymm|snapshot)");
  private static final Pattern DAYS_BACK = Pattern.compile("\\D+([1-9]\\d{1,2}|[3-9])\\D*");
  private static final Pattern LAST_OF_PERIOD = Pattern.compile("(?:.*[_.])?(?:end|to_|until).*");
  private static final Pattern FIRST_OF_PERIOD =
      Pattern.compile("(?i)(?:.*[_.])?(?:start|begin|from|since)\\D*");
  private static final Pattern AFTER_DATE_COLUMN =
      Pattern.compile(
          "(?i)\\b(?:\\w+_)?"
              + DATE_WORD
              + "`?\\s*(?:[<>=]+|between|between\\s+\\S+\\s+and)\\s*['\"]?$");
  private static final Pattern AFTER_DATE_FUNCTION =
      Pattern.compile(
          "(?i)\\b(?:date_add|date_sub|datediff|add_months|next_day|last_day|trunc|date_format|to_date|date)\\s*\\(\\s*['\"]?$");
  private static final Pattern BEFORE_ITS_PATTERN =
      Pattern.compile("['\"]?\\s*,\\s*['\"](yyyy[-/]?MM(?:[-/]?dd)?)['\"]");
  private static final Pattern AFTER_PARSING_FUNCTION =
      Pattern.compile("(?i)(?:unix_timestamp|to_date|to_timestamp)\\s*\\(\\s*['\"]?$");
  private static final Pattern COMPACT_DATES =
      Pattern.compile("['\"]yyyyMMdd['\"]|['\"]-['\"]\\s*,\\s*(?:''|\"\")");

  /** The text on both sides of a reference. */
  private record Use(String before, String after) {
    boolean follows(Pattern pattern) {
      return pattern.matcher(before).find();
    }
  }

  private final Map<String, List<Use>> uses = new HashMap<>();
  private final Map<String, Optional<Day>> guesses = new HashMap<>();
  private final boolean writesCompactDates;
  private final boolean hasUnboundStart;

  /**
   * Takes all the statements of a file, as a variable holds the same in each.
   *
   * @param bound the variables that the file gives a value
   */
  DateGuesser(List<String> statements, Set<String> bound) {
    for (String text : statements) {
      for (Reference reference : Reference.in(text)) {
        Span span = reference.span();
        uses.computeIfAbsent(reference.name(), name -> new ArrayList<>())
            .add(
                new Use(
                    text.substring(Math.max(0, span.start() - REACH), span.start()),
                    text.substring(span.end(), Math.min(text.length(), span.end() + REACH))));
      }
    }
    hasUnboundStart =
        uses.keySet().stream()
            .anyMatch(name -> !bound.contains(name) && FIRST_OF_PERIOD.matcher(name).matches());
    writesCompactDates =
        !uses.isEmpty() && statements.stream().anyMatch(text -> COMPACT_DATES.matcher(text).find());
  }

  Optional<Day> guess(String variable) {
    return guesses.computeIfAbsent(
        variable,
        name -> pattern(name).map(Day.RUN_DATE.plus(distance(name), ChronoUnit.DAYS)::as));
  }

  /** The ends of a period are taken to be one day apart: nothing says that periods overlap. */
  private int distance(String variable) {
    String name = variable.toLowerCase(Locale.ROOT);
    Matcher back = DAYS_BACK.matcher(name);
    if (back.matches() && !name.startsWith("shell")) {
      return -Integer.parseInt(back.group(1));
    }
    return name.contains("yesterday")
        ? -1
        : hasUnboundStart && LAST_OF_PERIOD.matcher(name).matches() ? 1 : 0;
  }

  private Optional<String> pattern(String variable) {
    String name = variable.toLowerCase(Locale.ROOT);
    List<Use> all = uses.getOrDefault(variable, List.of());
    for (Use use : all) {
      Matcher stated = BEFORE_ITS_PATTERN.matcher(use.after);
      if (stated.lookingAt() && use.follows(AFTER_PARSING_FUNCTION)) {
        return Optional.of(stated.group(1));
      }
    }
    Optional<String> field = fieldOfDate(name);
    if (field.isPresent() || OTHER_NAME.matcher(name).matches()) {
      return field;
    }
    boolean isBare = all.stream().anyMatch(use -> use.before.matches("(?s).*[<>=]\\s*"));
    if (MONTH_NAME.matcher(name).matches()) {
      return Optional.of(isBare || name.endsWith("yyyymm") ? "yyyyMM" : "yyyy-MM");
    }
    if (all.stream().anyMatch(use -> use.follows(AFTER_DATE_FUNCTION) && isQuoted(use))) {
      return Optional.of(Day.ISO);
    }
    if (!DATE_NAME.matcher(name).matches()
        && all.stream().noneMatch(use -> use.follows(AFTER_DATE_COLUMN))) {
      return Optional.empty();
    }
    boolean isCompact = isBare || writesCompactDates || name.matches(".*(ymd|mmdd|nodash).*");
    return Optional.of(isCompact ? Day.COMPACT : Day.ISO);
  }

  private static boolean isQuoted(Use use) {
    return use.before.endsWith("'") || use.before.endsWith("\"");
  }

  /** {@code day} is a day of the month only beside a {@code month}, and that beside a year. */
  private Optional<String> fieldOfDate(String name) {
    Matcher field = FIELD.matcher(name);
    if (!field.matches()) {
      return Optional.empty();
    }
    return switch (field.group(2)) {
      case "year" -> Optional.of("yyyy");
      case "hour" -> Optional.of("HH");
      case "month" -> Optional.of("MM").filter(unused -> isUsed(field.group(1) + "year"));
      default -> Optional.of("dd").filter(unused -> isUsed(field.group(1) + "month"));
    };
  }

  private boolean isUsed(String name) {
    return uses.keySet().stream().anyMatch(name::equalsIgnoreCase);
  }
}
