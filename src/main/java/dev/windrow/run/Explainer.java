package dev.windrow.run;

import dev.windrow.catalog.EngineError;
import dev.windrow.engine.Session;
import dev.windrow.script.MappedText;
import dev.windrow.script.UserError;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.SyntaxError;
import dev.windrow.window.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Explains the statements of a job. It executes only those that change nothing but the session. */
public final class Explainer {
  private static final Pattern SESSION_ONLY =
      Pattern.compile(
          "(?is)(set|reset|use|declare|add\\s+jars?"
              + "|(create(\\s+or\\s+replace)?(\\s+global)?|drop)\\s+temp(orary)?\\s+(view|function))\\b.*");

  private final Session session;
  private final Runner runner;

  public Explainer(Session session, Options options) {
    this.session = session;
    this.runner = new Runner(session, options, step -> {});
  }

  /**
   * One explanation for each statement that runs a query.
   *
   * @throws UserError if a statement cannot be parsed
   */
  public List<Explanation> explain(Batch.Job job) {
    List<Explanation> explanations = new ArrayList<>();
    for (MappedText statement : job.statements()) {
      StatementPlan plan =
          SESSION_ONLY.matcher(statement.text()).matches() ? enter(statement) : plan(statement);
      if (!plan.parts().isEmpty() || !plan.declined().isEmpty()) {
        explanations.add(Explanation.of(statement, plan, session, job.date()));
      }
    }
    return explanations;
  }

  /** It may fail for want of a table that the job itself would have made. */
  private StatementPlan enter(MappedText statement) {
    try {
      session.execute(statement.text(), row -> {});
      return new StatementPlan(List.of(), List.of());
    } catch (EngineError e) {
      return unplanned(statement, e);
    }
  }

  private StatementPlan plan(MappedText statement) {
    try {
      SqlParser.statement(statement.text()).query(statement.text()).ifPresent(session::columnsOf);
      return runner.explain(statement);
    } catch (SyntaxError e) {
      throw new UserError(statement.locate(e.offset()), String.valueOf(e.getMessage()));
    } catch (EngineError e) {
      return unplanned(statement, e);
    }
  }

  private static StatementPlan unplanned(MappedText statement, EngineError error) {
    return StatementPlan.declined(
        new Declined(
            "", statement.locate(0), Reason.NOT_PLANNED, StatementPlanner.describe(error)));
  }
}
