package dev.windrow.rules.windows;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.EngineError;
import dev.windrow.catalog.Schema;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.script.MappedText;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Name;
import dev.windrow.sql.Statement;
import dev.windrow.window.Dates;
import dev.windrow.window.Layout;
import dev.windrow.window.Refusal;
import dev.windrow.window.Scan;
import dev.windrow.window.Splitter;
import dev.windrow.window.Window;
import dev.windrow.window.WindowShape;
import dev.windrow.window.WindowShape.Kind;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Evaluates a window with no partitions at hand: it settles how days are spelled, and which move.
 */
record WindowCalendar(ParsedStatement statement, List<ParsedStatement> views, Catalog catalog) {
  static final String COMPACT_EXAMPLE = "20240301";

  private static final String ISO_EXAMPLE = "2024-03-01";
  private static final Pattern COMPACT_MARK =
      Pattern.compile("\\b20\\d{6}\\b|yyyyMMdd|['\"]-['\"]\\s*,\\s*(''|\"\")");

  private static final int DAYS_OF_A_MONTH = 31;

  /** Days from one run to the next, for jobs that run daily, monthly and yearly. */
  private static final List<Integer> INTERVALS = List.of(1, DAYS_OF_A_MONTH, 366);

  /** The read with its shape, under the first spelling of days that gives it any. */
  WindowRead measure(WindowRead read) {
    WindowRead measured = read;
    for (Layout layout : layouts(read)) {
      Window window = read.splitter().window(read.scan(), layout);
      Optional<WindowShape> shape = shape(read, window);
      boolean takesDays = shape.filter(found -> found.kind() != Kind.EMPTY).isPresent();
      if (takesDays || measured.shape().isEmpty()) {
        measured =
            new WindowRead(
                read.splitter(),
                read.scan(),
                window,
                shape,
                read.evidence(),
                read.span(),
                read.tests());
      }
      if (takesDays) {
        break;
      }
    }
    return measured;
  }

  private List<Layout> layouts(WindowRead read) {
    Layout usual = read.window().layout();
    if (usual.dayColumns().size() > 1 || !usual.dayColumns().get(0).type().matches("|string")) {
      return List.of(usual);
    }
    Layout compact = new Layout(usual.dayColumns(), COMPACT_EXAMPLE);
    Layout iso = new Layout(usual.dayColumns(), ISO_EXAMPLE);
    if (read.table().properties().containsKey(Schema.COMPACT_DAYS)
        || read.tests().stream().anyMatch(test -> comparesWithCompactDay(read, test))) {
      return List.of(compact);
    }
    return read.window().tests().stream().anyMatch(test -> COMPACT_MARK.matcher(test.sql()).find())
        ? List.of(compact, iso)
        : List.of(iso);
  }

  private boolean comparesWithCompactDay(WindowRead read, Expr test) {
    return test.operands().stream().anyMatch(read::isDay)
        && test.operands().stream()
            .anyMatch(
                operand ->
                    isCompactDay(operand)
                        && statement.standInsWithin(operand.span()).stream()
                            .noneMatch(ParsedStatement.StandIn::guessed));
  }

  static boolean isCompactDay(Expr expression) {
    return expression instanceof Expr.Literal literal
        && literal.value().length() == COMPACT_EXAMPLE.length()
        && Dates.parse(literal.value()).isPresent();
  }

  private Optional<WindowShape> shape(WindowRead read, Window window) {
    RunDates runDates = new RunDates(statement);
    try {
      if (read.tests().stream().anyMatch(test -> runDates.hasCoarseVariable(test.span()))) {
        return byComparingRuns(read, window, runDates);
      }
      Optional<LocalDate> written = writtenRunDate(read, window, runDates);
      Set<LocalDate> moving = new HashSet<>(runDates.movingDays());
      views.forEach(view -> moving.addAll(new RunDates(view).movingDays()));
      return Optional.of(
          written.isPresent()
              ? WindowShape.of(window, catalog, written.get(), day -> true)
              : WindowShape.of(window, catalog, runDates.runDate(), moving::contains));
    } catch (EngineError | Refusal cannotTell) {
      return Optional.empty();
    }
  }

  /** A literal is the run date if the job computes with it, or writes the partition of that day. */
  private Optional<LocalDate> writtenRunDate(WindowRead read, Window window, RunDates runDates) {
    if (runDates.dependsOnRun(statement.model())) {
      return Optional.empty();
    }
    boolean computes =
        read.tests().stream()
            .flatMap(test -> test.walk(Expr.Call.class))
            .anyMatch(call -> !Dates.within(call.span().of(statement.sql())).isEmpty());
    Matcher target = Pattern.compile("(?i)\\bpartition\\s*\\([^)]*").matcher(statement.sql());
    List<LocalDate> targets = target.find() ? Dates.within(target.group()) : List.of();
    return WindowShape.runDateOf(window).filter(day -> computes || targets.contains(day));
  }

  /**
   * A month or a year in a variable cannot be moved day by day. The next run is then the first that
   * takes other days.
   */
  private Optional<WindowShape> byComparingRuns(WindowRead read, Window window, RunDates runDates) {
    WindowShape now = WindowShape.of(window, catalog, RunDates.SAMPLE, day -> false);
    LocalDate last = now.last();
    // A month or less that ends after the run date is the period that the job is about.
    if (now.kind() == Kind.EMPTY
        || (last != null && last.isAfter(RunDates.SAMPLE) && now.days() <= DAYS_OF_A_MONTH)) {
      return Optional.of(now);
    }
    for (int interval : INTERVALS) {
      LocalDate later = RunDates.SAMPLE.plusDays(interval);
      Optional<WindowShape> next =
          sameWindowIn(runDates.on(later), read, window.layout())
              .map(moved -> WindowShape.of(moved, catalog, later, day -> false));
      if (next.isEmpty() || next.get().kind() == Kind.EMPTY) {
        return Optional.empty();
      } else if (!Objects.equals(now.first(), next.get().first())
          || !Objects.equals(now.last(), next.get().last())) {
        return Optional.of(compared(now, next.get()));
      }
    }
    return Optional.of(now);
  }

  private Optional<Window> sameWindowIn(MappedText text, WindowRead read, Layout layout) {
    int position =
        read.splitter().scans().stream()
            .map(Scan::relation)
            .toList()
            .indexOf(read.scan().relation());
    return WindowReads.splitters(text, catalog).stream()
        .filter(splitter -> position < splitter.scans().size())
        .filter(splitter -> target(splitter).equals(target(read.splitter())))
        .map(splitter -> splitter.window(splitter.scans().get(position), layout))
        .findFirst();
  }

  /** Tells the branches of a multi-insert apart. */
  private static Optional<Name> target(Splitter splitter) {
    return splitter.statement() instanceof Statement.Insert insert
        ? Optional.ofNullable(insert.targets().get(0).table())
        : Optional.empty();
  }

  private static WindowShape compared(WindowShape now, WindowShape next) {
    LocalDate first = now.first();
    LocalDate nextFirst = next.first();
    Kind kind;
    int overlap = now.days();
    if (first == null || nextFirst == null) {
      kind = Kind.ALL_HISTORY;
    } else if (!first.equals(nextFirst)) {
      kind = Kind.ROLLING;
      overlap = Math.max(0, now.days() - (int) ChronoUnit.DAYS.between(first, nextFirst));
    } else if (first.equals(now.runDate().withDayOfMonth(1))) {
      kind = Kind.MONTH_TO_DATE;
    } else {
      kind = first.equals(now.runDate().withDayOfYear(1)) ? Kind.YEAR_TO_DATE : Kind.ALL_HISTORY;
    }
    return new WindowShape(kind, now.runDate(), first, now.last(), now.days(), overlap);
  }
}
