package dev.windrow.window;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Rows;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a window takes of the calendar, found by evaluating it for several run dates.
 *
 * @param first the first day it takes on the run date, or null if it has no lower bound
 * @param last the last day, or null if it has no upper bound
 * @param days how many days it takes up to the run date or its own end, if it has a lower bound
 * @param overlap how many of those the next day's run takes again
 */
public record WindowShape(
    Kind kind,
    LocalDate runDate,
    @Nullable LocalDate first,
    @Nullable LocalDate last,
    int days,
    int overlap) {
  /** {@code FIXED} does not move with the run date. {@code LIST} moves, and has gaps. */
  public enum Kind {
    EMPTY,
    FIXED,
    ROLLING,
    LIST,
    WEEK_TO_DATE,
    MONTH_TO_DATE,
    QUARTER_TO_DATE,
    YEAR_TO_DATE,
    ALL_HISTORY;

    /** The most days in the period that it starts with, or 0 if there is none. */
    public int longestPeriod() {
      return switch (this) {
        case WEEK_TO_DATE -> 7;
        case MONTH_TO_DATE -> 31;
        case QUARTER_TO_DATE -> 92;
        case YEAR_TO_DATE -> 366;
        default -> 0;
      };
    }
  }

  private static final int DAYS_BEFORE = 1200;
  private static final int DAYS_AFTER = 500;

  /** Run dates to try, as days after the given one: two in a row, and one in each later period. */
  private static final List<Integer> LATER_RUNS = List.of(0, 1, 10, 33, 95, 368);

  /** The latest day that a window's tests name, which is the run date in nearly every job. */
  public static Optional<LocalDate> runDateOf(Window window) {
    return window.tests().stream()
        .flatMap(test -> Dates.within(test.sql()).stream())
        .max(Comparator.naturalOrder());
  }

  /**
   * Evaluates a window.
   *
   * @param moves which dates in its text are the run date's, and not fixed
   */
  public static WindowShape of(
      Window window, Catalog catalog, LocalDate runDate, Predicate<LocalDate> moves) {
    LocalDate from = runDate.minusDays(DAYS_BEFORE);
    LocalDate to = runDate.plusDays(DAYS_AFTER);
    List<TreeSet<LocalDate>> runs =
        evaluate(window, catalog, from.datesUntil(to.plusDays(1)).toList(), runDate, moves);
    TreeSet<LocalDate> today = runs.get(0);
    if (today.isEmpty()) {
      return new WindowShape(Kind.EMPTY, runDate, null, null, 0, 0);
    }
    LocalDate first = today.first().equals(from) ? null : today.first();
    LocalDate last = today.last().equals(to) ? null : today.last();
    Set<LocalDate> taken = today.headSet(last == null ? runDate : last, true);
    int overlap = (int) taken.stream().filter(runs.get(1)::contains).count();
    return new WindowShape(kind(runs, first, last), runDate, first, last, taken.size(), overlap);
  }

  /** For example "30 days, ending on the run date". */
  public String inWords() {
    String extent =
        switch (kind) {
          case EMPTY -> "no day at all";
          case FIXED, ROLLING -> days + (days == 1 ? " day" : " days");
          case LIST -> "a list of " + days + " days";
          case ALL_HISTORY -> first == null ? "all history" : "all days since " + first;
          default ->
              isOnePeriodToDate()
                  ? "the " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                  : days + " days";
        };
    if (kind == Kind.EMPTY) {
      return extent;
    } else if (last == null) {
      return extent + ", and any day after the run date";
    }
    long before = ChronoUnit.DAYS.between(last, runDate);
    if (kind == Kind.FIXED || before < 0) {
      return extent + ", ending on " + last;
    } else if (before == 0) {
      return extent + ", ending on the run date";
    }
    return extent
        + ", ending "
        + (before == 1 ? "the day" : before + " days")
        + " before the run date";
  }

  /** "The last three weeks" and "last month" start where a period does, too. */
  private boolean isOnePeriodToDate() {
    return days <= kind.longestPeriod() && (last == null || !last.isBefore(runDate.minusDays(1)));
  }

  private static Kind kind(
      List<TreeSet<LocalDate>> runs, @Nullable LocalDate first, @Nullable LocalDate last) {
    List<LocalDate> starts =
        runs.stream().filter(run -> !run.isEmpty()).map(TreeSet::first).toList();
    TreeSet<LocalDate> today = runs.get(0);
    if (first == null || starts.stream().allMatch(first::equals)) {
      boolean isFixed = first != null && last != null && runs.stream().allMatch(today::equals);
      return isFixed ? Kind.FIXED : Kind.ALL_HISTORY;
    } else if (starts.stream().allMatch(start -> start.getDayOfYear() == 1)) {
      return Kind.YEAR_TO_DATE;
    } else if (starts.stream().allMatch(start -> start.get(IsoFields.DAY_OF_QUARTER) == 1)) {
      return Kind.QUARTER_TO_DATE;
    } else if (starts.stream().allMatch(start -> start.getDayOfMonth() == 1)) {
      return Kind.MONTH_TO_DATE;
    } else if (starts.stream().map(LocalDate::getDayOfWeek).distinct().count() == 1) {
      return Kind.WEEK_TO_DATE;
    }
    return ChronoUnit.DAYS.between(today.first(), today.last()) < today.size()
        ? Kind.ROLLING
        : Kind.LIST;
  }

  private static List<TreeSet<LocalDate>> evaluate(
      Window window,
      Catalog catalog,
      List<LocalDate> calendar,
      LocalDate runDate,
      Predicate<LocalDate> moves) {
    String test =
        Window.all(window.tests().stream().filter(Window.Test::onDay).map(Window.Test::sql))
            .replaceAll("(?i)\\b(current_date|curdate)\\b(\\(\\))?", "DATE '" + runDate + "'")
            .replaceAll(
                "(?i)\\b(current_timestamp\\b(\\(\\))?|now\\(\\))", "TIMESTAMP '" + runDate + "'")
            .replaceAll("(?i)\\bunix_timestamp\\(\\)", "unix_timestamp(DATE '" + runDate + "')");
    String query =
        LATER_RUNS.stream()
            .map(later -> Dates.replace(test, day -> moves.test(day) ? day.plusDays(later) : day))
            .collect(joining(", ", "SELECT " + Window.INDEX.name() + ", ", ""));
    List<Column> columns = window.table().partitionColumns();
    Rows input =
        Window.numbered(
            columns,
            calendar.stream().map(day -> partitionOn(day, window.layout(), columns)).toList());
    List<TreeSet<LocalDate>> runs =
        LATER_RUNS.stream().map(run -> new TreeSet<LocalDate>()).toList();
    for (List<@Nullable String> row : catalog.evaluate(input, query + window.explosions().from())) {
      for (int run = 0; run < runs.size(); run++) {
        if ("true".equals(row.get(run + 1))) {
          runs.get(run).add(calendar.get(Window.index(row)));
        }
      }
    }
    return runs;
  }

  /** Other partition columns get the value of a day's first hour. */
  private static List<@Nullable String> partitionOn(
      LocalDate day, Layout layout, List<Column> columns) {
    List<String> values = layout.valuesOn(day);
    List<@Nullable String> partition = new ArrayList<>();
    for (Column column : columns) {
      int position = layout.dayColumns().indexOf(column);
      partition.add(position < 0 ? "00" : values.get(position));
    }
    return partition;
  }
}
