package dev.windrow.run;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.EngineError;
import dev.windrow.plan.Candidate;
import dev.windrow.plan.Planner;
import dev.windrow.plan.Strategy;
import dev.windrow.script.Location;
import dev.windrow.script.MappedText;
import dev.windrow.state.Piece;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Day;
import dev.windrow.window.Window;
import dev.windrow.window.WindowShape;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code run} would do with one statement, and why. Its fields are the JSON of explain. */
public record Explanation(
    String file,
    int line,
    String strategy,
    List<ExplainedWindow> windows,
    List<Refused> refusals,
    List<String> statements) {
  /**
   * One window.
   *
   * @param window in words
   * @param strategies with the original first, as {@code full}
   */
  public record ExplainedWindow(
      String table,
      int line,
      String window,
      int days,
      String strategy,
      @Nullable String note,
      List<Estimate> strategies,
      List<String> missingDays,
      List<String> staleDays,
      int statePieces,
      long stateRows,
      long stateBytes,
      List<ExplainedStep> steps) {}

  /** A strategy's estimated CPU seconds on a steady day, or why it does not fit. */
  public record Estimate(String strategy, @Nullable Double cpuSeconds, @Nullable String misfit) {}

  /** One write of state. */
  public record ExplainedStep(String purpose, String sql) {}

  /** A scan or statement that runs as written. */
  public record Refused(
      String name,
      String table,
      String file,
      int line,
      int column,
      String message,
      String remedy) {}

  /**
   * Explains a plan.
   *
   * @param runDate if the user gave one
   */
  public static Explanation of(
      MappedText statement, StatementPlan plan, Catalog catalog, @Nullable LocalDate runDate) {
    Location location = statement.locate(0);
    List<Outcome.Incremental> incremental =
        plan.incremental().stream().map(Outcome.Incremental::of).toList();
    return new Explanation(
        location.file(),
        location.line(),
        Outcome.strategyOf(incremental),
        plan.windows().stream().map(window -> explain(window, catalog, runDate)).toList(),
        plan.declined().stream().map(Explanation::refused).toList(),
        incremental.isEmpty()
            ? List.of()
            : plan.parts().stream().map(part -> part.rewritten().text()).toList());
  }

  private static ExplainedWindow explain(
      WindowPlan window, Catalog catalog, @Nullable LocalDate runDate) {
    Planner planner = new Planner(window.situation());
    List<Estimate> estimates = new ArrayList<>();
    estimates.add(new Estimate(Strategy.FULL.toString(), planner.originalCost(), null));
    for (Candidate candidate : planner.candidates()) {
      String misfit = candidate.misfit().orElse(null);
      estimates.add(
          new Estimate(candidate.name(), misfit == null ? candidate.cost() : null, misfit));
    }
    List<SourceDay> stale = window.staleDays();
    List<Piece> pieces =
        window.shelf().ids().stream().flatMap(id -> window.shelf().piece(id).stream()).toList();
    return new ExplainedWindow(
        window.table().name().toString(),
        window.location().line(),
        inWords(window, catalog, runDate),
        window.situation().days().size(),
        window.plan() == null ? Strategy.FULL.toString() : window.plan().strategy(),
        window.note(),
        estimates,
        labels(window.situation().missingDays().stream().filter(day -> !stale.contains(day))),
        labels(stale.stream()),
        pieces.size(),
        pieces.stream().mapToLong(Piece::rows).sum(),
        pieces.stream().mapToLong(Piece::bytes).sum(),
        window.steps().stream()
            .map(step -> new ExplainedStep(step.purpose(), step.sql()))
            .toList());
  }

  private static String inWords(WindowPlan planned, Catalog catalog, @Nullable LocalDate given) {
    Window window = planned.window();
    List<Day> days = planned.situation().days().stream().map(SourceDay::day).toList();
    String plain =
        days.size()
            + " partition values, "
            + days.get(0).label()
            + " to "
            + days.get(days.size() - 1).label();
    if (days.stream().allMatch(day -> day.date() == null)) {
      return plain;
    }
    LocalDate runDate =
        given != null && !window.readsClock()
            ? given
            : WindowShape.runDateOf(window).orElseGet(() -> LocalDate.now(ZoneId.systemDefault()));
    try {
      // A shell may have filled in both ends. A date from over a year before is taken as fixed.
      return WindowShape.of(window, catalog, runDate, date -> date.isAfter(runDate.minusDays(400)))
          .inWords();
    } catch (EngineError e) {
      return plain;
    }
  }

  private static List<String> labels(Stream<SourceDay> days) {
    return days.map(day -> day.day().label()).toList();
  }

  private static Refused refused(Declined why) {
    Location at = why.location();
    return new Refused(
        why.reason().toString(),
        why.table(),
        at.file(),
        at.line(),
        at.column(),
        why.message(),
        why.reason().remedy());
  }
}
