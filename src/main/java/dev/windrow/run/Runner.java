package dev.windrow.run;

import dev.windrow.catalog.Column;
import dev.windrow.catalog.EngineError;
import dev.windrow.engine.Session;
import dev.windrow.script.MappedText;
import dev.windrow.script.UserError;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.Statement;
import dev.windrow.state.StateStore;
import dev.windrow.window.Reason;
import dev.windrow.window.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs the statements of one session: each on state where that is right and pays, else as written.
 */
public final class Runner {
  private final Session session;
  private final Options options;
  private final StateStore store;
  private final Consumer<String> progress;

  /**
   * @param progress is told of each step of Windrow's own as it starts
   */
  public Runner(Session session, Options options, Consumer<String> progress) {
    this.session = session;
    this.options = options;
    this.store = new StateStore(session.storage(options.stateDatabase()), options.clock());
    this.progress = progress;
  }

  /** What {@link #run} would do. It may read a few days to measure them, and writes nothing. */
  public StatementPlan explain(MappedText statement) {
    return plan(statement, new Tally(session), false);
  }

  /**
   * Executes a statement.
   *
   * @throws UserError with the user's file and line, if the engine fails it
   */
  public Outcome run(MappedText statement, Consumer<String> rows) {
    long start = System.nanoTime();
    Tally tally = new Tally(session);
    Verdicts verdicts = new Verdicts(store, options, session.currentDatabase(), statement);
    StatementPlan plan =
        verdicts
            .standing()
            .map(StatementPlan::declined)
            .orElseGet(() -> plan(statement, tally, true));
    List<Outcome.Incremental> windows = new ArrayList<>();
    List<Declined> declined = new ArrayList<>(plan.declined());
    tally.collect();
    if (plan.incremental().isEmpty()) {
      execute(statement, rows);
      long rowsRead = tally.collect().read().rows();
      tidy(() -> verdicts.update(declined, rowsRead));
    } else {
      try (Upkeep upkeep = new Upkeep(session, store.storage(), progress)) {
        Optional<Declined> failure = prepare(statement, plan, upkeep, windows);
        if (failure.isPresent()) {
          execute(statement, rows);
        } else {
          failure = executeParts(plan, rows);
        }
        failure.ifPresent(why -> declined.add(0, why));
        failure.ifPresent(why -> windows.clear());
      }
      plan.incremental()
          .forEach(window -> tidy(() -> store.reclaim(window.table().name(), window.key())));
    }
    return new Outcome(
        statement.locate(0), windows, declined, tally.total(), (System.nanoTime() - start) / 1e9);
  }

  /** Reclaims the state of jobs that no longer run. Call it once, after all statements. */
  public void sweep() {
    tidy(store::sweep);
  }

  private StatementPlan plan(MappedText statement, Tally tally, boolean mayWrite) {
    WindowPlanner windows =
        new WindowPlanner(
            session, options, store, StateStore.job(statement.text()), tally, mayWrite);
    return new StatementPlanner(session, options, statement, windows).plan();
  }

  /** All that comes before the user's write. Returns why the original must run after all. */
  private Optional<Declined> prepare(
      MappedText statement, StatementPlan plan, Upkeep upkeep, List<Outcome.Incremental> windows) {
    try {
      // The engine resolves and authorizes the original before any of its data is read.
      List<List<Column>> promised =
          plan.parts().stream().map(part -> result(part.original())).toList();
      for (WindowPlan window : plan.incremental()) {
        windows.add(Outcome.Incremental.of(window));
        upkeep.prepare(window);
      }
      if (!plan.parts().stream().map(part -> result(part.rewritten())).toList().equals(promised)) {
        throw new Refusal(Reason.NOT_PLANNED, 0, "the rewritten query has other columns or types");
      }
      plan.incremental().forEach(upkeep::requireSameDays);
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(Declined.of("", statement, refusal));
    } catch (RuntimeException e) {
      return Optional.of(stepFailed(statement, plan.incremental(), e));
    }
  }

  private Optional<Declined> executeParts(StatementPlan plan, Consumer<String> rows) {
    Optional<Declined> failure = Optional.empty();
    for (StatementPlan.Part part : plan.parts()) {
      try {
        session.execute(part.rewritten().text(), rows);
      } catch (EngineError e) {
        failure = Optional.of(stepFailed(part.original(), plan.incremental(), e));
        boolean writes = !(SqlParser.statement(part.original().text()) instanceof Statement.Rows);
        if (part.rewritten().equals(part.original()) || (writes && !e.uncommitted())) {
          throw located(part.rewritten(), e);
        }
        execute(part.original(), rows);
      }
    }
    return failure;
  }

  /** The types that a statement's query returns, and its names where they are stored. */
  private List<Column> result(MappedText text) {
    Statement statement = SqlParser.statement(text.text());
    return session.columnsOf(statement.query(text.text()).orElseThrow()).orElseThrow().stream()
        .map(column -> new Column(statement.storesNames() ? column.name() : "", column.type()))
        .toList();
  }

  private void execute(MappedText statement, Consumer<String> rows) {
    try {
      session.execute(statement.text(), rows);
    } catch (EngineError e) {
      throw located(statement, e);
    }
  }

  private Declined stepFailed(
      MappedText statement, List<WindowPlan> windows, RuntimeException error) {
    if (error instanceof EngineError failure) {
      windows.forEach(window -> tidy(() -> Upkeep.discardBlamed(window, failure)));
    }
    return new Declined(
        "", statement.locate(0), Reason.STEP_FAILED, StatementPlanner.describe(error));
  }

  /** Housekeeping must not fail a job whose own work is done. */
  private void tidy(Runnable housekeeping) {
    try {
      housekeeping.run();
    } catch (EngineError e) {
      progress.accept("state could not be tidied: " + e.getMessage());
    }
  }

  private static UserError located(MappedText statement, EngineError error) {
    return new UserError(statement.locate(error.offset()), String.valueOf(error.getMessage()));
  }
}
