package dev.windrow.script;

import dev.windrow.script.Value.Day;
import java.time.DayOfWeek;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the date arithmetic of {@code date(1)}, Airflow and DolphinScheduler. */
final class DateExpressions {
  private static final Pattern DATE_COMMAND =
      Pattern.compile(
          "(?:\\$\\(|`)\\s*(?:/\\w+/)*date\\s[^|]*?\\+(?:([\"'])(%.*?)\\1|(%[^\\s\"'`)]*))");
  private static final Pattern DISTANCE =
      Pattern.compile(
          "([+-]?)\\s*(\\d{1,5}|last|next)\\s*(day|week|month|year)s?(\\s+ago)?|-v\\s*([+-])(\\d{1,5})([dwmy])");
  private static final Pattern SHELL_VARIABLE = Pattern.compile("\\$\\{?(\\w+)}?");
  private static final Pattern AIRFLOW_DAY =
      Pattern.compile(
          "\\b(?:(yesterday_|prev_|tomorrow_|next_)?(?:ds(?:_nodash)?|execution_date)|logical_date|data_interval_(?:start|(end)))\\b");
  private static final Pattern AIRFLOW_DISTANCE =
      Pattern.compile(
          "(?:(-)\\s*[\\w.]*delta\\(|(subtract)\\(|delta\\(|\\badd\\()\\s*(?:(day|week|month|year)s\\s*=\\s*)?(-?\\d{1,5})|,\\s*([+-]?\\d{1,5})\\s*\\)");
  private static final Pattern AIRFLOW_FORMAT = Pattern.compile(".*[\"'](%[^\"']*)[\"']");
  private static final Pattern AIRFLOW_FIELD = Pattern.compile("\\.(year|month|day)\\s*$");
  private static final Pattern DOLPHIN =
      Pattern.compile(
          "(?:(\\w+)\\()?((?:yyyy|MM|dd|HH)[yMdHms:/ -]*?)(?:,?\\s*([+-]?\\d{1,4})(?:\\*(\\d{1,3}))?(/24.*)?)?\\)?");
  private static final Pattern STRFTIME = Pattern.compile("%-?.|[^%]+");
  private static final Map<String, String> STRFTIME_FIELDS =
      Map.ofEntries(
          Map.entry("%F", Day.ISO),
          Map.entry("%Y", "yyyy"),
          Map.entry("%y", "yy"),
          Map.entry("%m", "MM"),
          Map.entry("%-m", "M"),
          Map.entry("%d", "dd"),
          Map.entry("%-d", "d"),
          Map.entry("%H", "HH"),
          Map.entry("%M", "mm"),
          Map.entry("%S", "ss"),
          Map.entry("%T", "HH:mm:ss"));

  private DateExpressions() {}

  /**
   * Shell text such as {@code $(date -d "$day -7 days" +%F)}.
   *
   * @param known the value of a shell variable, if it has one
   */
  static Optional<Day> ofShell(String written, Function<String, @Nullable Value> known) {
    Matcher command = DATE_COMMAND.matcher(written);
    if (!command.find()) {
      return Optional.empty();
    }
    Day day = Day.RUN_DATE;
    StringBuilder arguments = new StringBuilder();
    Matcher variable = SHELL_VARIABLE.matcher(written).region(command.start(), written.length());
    while (variable.find()) {
      Value value = known.apply(variable.group(1));
      day = value instanceof Day base ? base : day;
      String text = value instanceof Value.Text constant ? constant.template() : "";
      variable.appendReplacement(arguments, text.matches("-?\\d{1,5}") ? text : " ");
    }
    String words = variable.appendTail(arguments).toString().toLowerCase(Locale.ROOT);
    Matcher distance =
        DISTANCE.matcher(words.replace("yesterday", "-1 day").replace("tomorrow", "+1 day"));
    while (distance.find()) {
      boolean bsd = distance.group(5) != null;
      String count = distance.group(bsd ? 6 : 2).replace("last", "-1").replace("next", "1");
      boolean back = distance.group(bsd ? 5 : 1).equals("-") ^ (distance.group(4) != null);
      day = day.plus((back ? -1 : 1) * Long.parseLong(count), unit(distance.group(bsd ? 7 : 3)));
    }
    return formatted(day, command.group(command.group(2) != null ? 2 : 3));
  }

  /** What stands between the double braces of an Airflow template. */
  static Optional<Day> ofAirflow(String expression) {
    Matcher base = AIRFLOW_DAY.matcher(expression);
    if (!base.find()) {
      return Optional.empty();
    }
    String prefix = Objects.toString(base.group(1), Objects.toString(base.group(2), ""));
    int days = prefix.isEmpty() ? 0 : prefix.matches("yesterday_|prev_") ? -1 : 1;
    Day day = Day.RUN_DATE.plus(days, ChronoUnit.DAYS);
    Matcher distance = AIRFLOW_DISTANCE.matcher(expression);
    while (distance.find()) {
      int sign = distance.group(1) != null || distance.group(2) != null ? -1 : 1;
      long count = Long.parseLong(distance.group(distance.group(4) != null ? 4 : 5));
      day = day.plus(sign * count, unit(Objects.toString(distance.group(3), "day")));
    }
    Matcher format = AIRFLOW_FORMAT.matcher(expression);
    if (format.lookingAt()) {
      return formatted(day, format.group(1));
    }
    Matcher field = AIRFLOW_FIELD.matcher(expression);
    if (field.find()) {
      return Optional.of(day.as(field.group(1).substring(0, 1).replace('m', 'M')));
    }
    return Optional.of(expression.matches(".*(nodash|replace\\().*") ? day.as(Day.COMPACT) : day);
  }

  /** What stands between the brackets of {@code $[yyyyMMdd-1]}, or a built-in parameter's name. */
  static Optional<Day> ofDolphinScheduler(String expression) {
    String spelled =
        expression
            .replace("system.biz.date", "yyyyMMdd-1")
            .replace("system.biz.curdate", "yyyyMMdd");
    Matcher parts = DOLPHIN.matcher(spelled);
    if (!parts.matches()) {
      return Optional.empty();
    }
    long count =
        parts.group(3) == null || parts.group(5) != null
            ? 0
            : Long.parseLong(parts.group(3))
                * Long.parseLong(Objects.toString(parts.group(4), "1"));
    String function = Objects.toString(parts.group(1), "");
    String unit = function.contains("month") ? "month" : function.contains("week") ? "week" : "day";
    Day day = Day.RUN_DATE.as(parts.group(2)).plus(count, unit(unit));
    return (switch (function) {
          case "month_first_day" -> day.then(date -> date.withDayOfMonth(1));
          case "month_last_day" -> day.then(date -> date.with(TemporalAdjusters.lastDayOfMonth()));
          case "week_first_day" -> day.then(date -> date.with(DayOfWeek.MONDAY));
          case "week_last_day" -> day.then(date -> date.with(DayOfWeek.SUNDAY));
          case "last_day" -> day.plus(-1, ChronoUnit.DAYS);
          default -> day;
        })
        .ifValid();
  }

  private static Optional<Day> formatted(Day day, String strftime) {
    StringBuilder pattern = new StringBuilder();
    for (Matcher part = STRFTIME.matcher(strftime); part.find(); ) {
      String field =
          part.group().startsWith("%")
              ? STRFTIME_FIELDS.get(part.group())
              : part.group().replaceAll("[A-Za-z]+", "'$0'");
      if (field == null) {
        return Optional.empty();
      }
      pattern.append(field);
    }
    return day.as(pattern.toString()).ifValid();
  }

  private static ChronoUnit unit(String word) {
    return switch (word.charAt(0)) {
      case 'w' -> ChronoUnit.WEEKS;
      case 'm' -> ChronoUnit.MONTHS;
      case 'y' -> ChronoUnit.YEARS;
      default -> ChronoUnit.DAYS;
    };
  }
}
