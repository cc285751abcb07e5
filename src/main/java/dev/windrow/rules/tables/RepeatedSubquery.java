package dev.windrow.rules.tables;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Statement;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Joins and aggregations that a script computes more than once. */
public final class RepeatedSubquery implements Rule {
  @Override
  public String name() {
    return "repeated-subquery";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public List<Finding> check(RuleContext context) {
    if (context.model() instanceof Statement.CreateView view) {
      return checkView(context, view).stream().toList();
    }
    // One a statement: the others are mostly its parts, or built on it.
    return Subquery.costlyIn(context).stream()
        .flatMap(
            subquery ->
                inOneStatement(context, subquery)
                    .or(() -> inSeveralStatements(context, subquery))
                    .stream())
        .limit(1)
        .toList();
  }

  /** Spark and Tez share the identical parts of one plan. */
  private Optional<Finding> inOneStatement(RuleContext context, Subquery subquery) {
    if (subquery.uses() < 2
        || context.dialect() != Dialect.HIVE2
        || new Script(context).setting("hive.optimize.cte.materialize.threshold").isPresent()) {
      return Optional.empty();
    }
    Finding finding =
        finding(
            subquery.first(),
            "this query is computed " + subquery.uses() + " times in its statement",
            subquery.uses());
    if (!subquery.standsAlone()) {
      return Optional.of(finding);
    }
    FixBuilder fix = new FixBuilder(Site.all(context).get(0)).unsafe();
    String table =
        fix.newName(
            "shared_" + context.statement().text().locate(subquery.first().span().start()).line());
    fix.insert(
        0,
        Snippet.fill(
            "CREATE TEMPORARY TABLE " + table + " AS\n{};\n\n", Snippet.copy(subquery.first())));
    subquery
        .copies()
        .forEach(copy -> fix.replace(copy.span(), Snippet.text("SELECT * FROM " + table)));
    return Optional.of(finding.with(fix.build()));
  }

  private Optional<Finding> inSeveralStatements(RuleContext context, Subquery subquery) {
    if (!subquery.standsAlone() || context.script().size() == 1) {
      return Optional.empty();
    }
    Script script = new Script(context);
    // A bare SELECT beside an INSERT of the same query is a preview, not a part of the job.
    boolean isBare = context.model() instanceof Statement.Rows;
    Predicate<ParsedStatement> repeats =
        other ->
            (other.model() instanceof Statement.Rows) == isBare && subquery.isRepeatedIn(other);
    List<String> lines =
        script.laterWithSameRows(subquery.first()).stream()
            .filter(repeats)
            .map(later -> String.valueOf(later.text().locate(0).line()))
            .toList();
    return lines.isEmpty()
            || script.earlierWithSameRows(subquery.first()).stream().anyMatch(repeats)
        ? Optional.empty()
        : Optional.of(
            finding(
                subquery.first(),
                "this query is computed again by the statement"
                    + (lines.size() > 1 ? "s at lines " : " at line ")
                    + String.join(", ", lines),
                lines.size() + 1));
  }

  private Optional<Finding> checkView(RuleContext context, Statement.CreateView view) {
    if (!view.temporary() || !context.dialect().isSpark() || !Subquery.isCostly(view.query())) {
      return Optional.empty();
    }
    List<ParsedStatement> later = new Script(context).laterWithSameRows(view.query());
    Pattern cache =
        Pattern.compile("(?is)cache\\s.*\\b" + Pattern.quote(view.view().last()) + "\\b.*");
    long readers =
        later.stream()
            .filter(statement -> !(statement.model() instanceof Statement.CreateView))
            .filter(
                statement ->
                    statement
                        .model()
                        .walk(Relation.Table.class)
                        .anyMatch(table -> table.name().equals(view.view())))
            .count();
    if (readers < 2
        || later.stream().anyMatch(statement -> cache.matcher(statement.sql()).matches())) {
      return Optional.empty();
    }
    Fix fix =
        Fix.unsafe(
            List.of(
                Fix.Change.insert(
                    view.span().end(), Snippet.text(";\nCACHE TABLE " + view.view().sql()))));
    return Optional.of(
        finding(
                view.query(),
                "this view is computed anew by each of the " + readers + " statements that read it",
                readers)
            .with(fix));
  }

  private Finding finding(Query query, String waste, long times) {
    return Finding.of(
        this,
        query.span(),
        waste + "; an intermediate table would do it once",
        0.7 * (double) (times - 1));
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A join or aggregation that is computed several times.",
        """
        No engine shares work between statements. The rule finds a costly subquery or CTE that nearby statements
        of a script repeat while its tables are unchanged, and on Spark a costly temporary view that several
        statements read. Within one statement it fires only for Hive 2, where every use of a CTE is computed
        anew. A subquery that only filters and projects is never reported.
        """,
        """
        SELECT * FROM (SELECT user_id, count(*) AS n FROM clicks GROUP BY user_id) u WHERE n = 1;
        SELECT max(n) FROM (SELECT user_id, count(*) AS n FROM clicks GROUP BY user_id) u
        """,
        """
        CREATE TABLE tmp_users AS SELECT user_id, count(*) AS n FROM clicks GROUP BY user_id;
        SELECT * FROM tmp_users WHERE n = 1;
        SELECT max(n) FROM tmp_users
        """,
        """
        Unsafe, since it adds a statement and takes space: a temporary table on Hive 2, `CACHE TABLE` for a view
        on Spark. Copies in separate statements have no fix.
        """,
        """
        On Spark, caching a view with one GROUP BY and two readers gained 1.2x in the benchmark, the cost of
        filling the cache included.
        Not timed on Hive. In 2.3.10 `hive.optimize.cte.materialize.threshold` is off and there is no
        `hive.optimize.shared.work`.
        """);
  }
}
