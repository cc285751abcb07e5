package dev.windrow.run;

import dev.windrow.catalog.EngineError;
import dev.windrow.engine.Session;
import dev.windrow.plan.Plan;
import dev.windrow.plan.Strategy;
import dev.windrow.script.Edits;
import dev.windrow.script.Location;
import dev.windrow.script.MappedText;
import dev.windrow.sql.SyntaxError;
import dev.windrow.window.Reason;
import dev.windrow.window.Refusal;
import dev.windrow.window.Scan;
import dev.windrow.window.Splitter;
import java.util.ArrayList;
import java.util.List;

/**
 * Plans one statement: splits each of its scans that is a window, and says why the rest are not.
 */
final class StatementPlanner {
  private final Session session;
  private final Options options;
  private final MappedText statement;
  private final WindowPlanner windows;
  private final List<Declined> declined = new ArrayList<>();

  StatementPlanner(Session session, Options options, MappedText statement, WindowPlanner windows) {
    this.session = session;
    this.options = options;
    this.statement = statement;
    this.windows = windows;
  }

  /** Never fails: whatever goes wrong here, the original can still run. */
  StatementPlan plan() {
    try {
      if (options.strategy() == Strategy.FULL) {
        throw new Refusal(Reason.FULL_REQUESTED, 0, "--strategy full was asked for");
      }
      List<Splitter> splitters = Splitter.of(statement, session, options.pureFunctions());
      List<StatementPlan.Part> parts =
          splitters.stream()
              .map(splitter -> part(splitter, splitters.size() == 1 ? statement : splitter.text()))
              .toList();
      if (!parts.isEmpty()
          && declined.isEmpty()
          && parts.stream().allMatch(part -> part.windows().isEmpty())) {
        throw new Refusal(Reason.NO_WINDOW, 0, "it reads no partitioned table");
      }
      return new StatementPlan(parts, declined);
    } catch (Refusal refusal) {
      return StatementPlan.declined(Declined.of("", statement, refusal));
    } catch (SyntaxError e) {
      // The engine also takes commands of its own, and will report a real syntax error itself.
      return new StatementPlan(List.of(), List.of());
    } catch (RuntimeException | StackOverflowError e) {
      return StatementPlan.declined(
          new Declined("", statement.locate(0), Reason.NOT_PLANNED, describe(e)));
    }
  }

  static String describe(Throwable error) {
    return error instanceof EngineError ? String.valueOf(error.getMessage()) : error.toString();
  }

  private StatementPlan.Part part(Splitter splitter, MappedText original) {
    List<WindowPlan> planned = new ArrayList<>();
    Edits edits = new Edits();
    for (Scan scan : splitter.scans()) {
      String table = scan.table().name().toString();
      try {
        WindowPlan window = windows.plan(splitter, scan);
        planned.add(window);
        Plan plan = window.plan();
        if (plan != null) {
          splitter.accept(window.situation().split());
          edits.addAll(window.situation().split().reading(plan.relation(), plan.isTotal()));
        } else {
          String message = "state would save too little of the work";
          declined.add(new Declined(table, window.location(), Reason.NO_GAIN, message));
        }
      } catch (Refusal refusal) {
        declined.add(Declined.of(table, splitter.text(), refusal));
      } catch (EngineError e) {
        Location at = splitter.text().locate(scan.relation().span().start());
        declined.add(new Declined(table, at, Reason.NOT_PLANNED, describe(e)));
      }
    }
    return new StatementPlan.Part(
        original, edits.isEmpty() ? original : splitter.text().with(edits), planned);
  }
}
