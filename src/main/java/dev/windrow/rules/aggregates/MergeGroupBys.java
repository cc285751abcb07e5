package dev.windrow.rules.aggregates;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.script.Span;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Select;
import dev.windrow.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** GROUP BYs over the same rows as one with GROUPING SETS, by {@link MergedBranches}. */
public final class MergeGroupBys implements Rule {
  @Override
  public String name() {
    return "merge-group-bys";
  }

  @Override
  public Set<Dialect> dialects() {
    return Set.of(Dialect.HIVE2);
  }

  @Override
  public List<Finding> check(RuleContext context) {
    List<Site> sites = Site.all(context);
    Map<Span, Site> bySpan = new HashMap<>();
    sites.forEach(site -> bySpan.put(site.select().span(), site));
    Stream<Finding> inUnions =
        context
            .model()
            .walk(QueryBody.SetOperation.class)
            .filter(QueryBody.SetOperation::isUnionAll)
            .flatMap(union -> runs(union, bySpan).stream())
            .filter(run -> run.size() > 1)
            .map(
                run ->
                    finding(run, "branches of this UNION ALL", "GROUPING SETS")
                        .with(new MergedBranches(run).fix()));
    return Stream.concat(
            inUnions, wholeStatement(context).flatMap(this::inLaterStatements).stream())
        .filter(finding -> new Script(context).runsOnMapReduce())
        .toList();
  }

  /** Only neighbours merge, since the order of branches decides how their types are widened. */
  private static List<List<Grouping>> runs(QueryBody.SetOperation union, Map<Span, Site> sites) {
    List<List<Grouping>> runs = new ArrayList<>();
    List<Grouping> run = List.of();
    boolean parenthesized = false;
    for (QueryBody branch : union.branches()) {
      Span select =
          branch instanceof Query query
                  && query.ctes().isEmpty()
                  && query.body() instanceof Select body
              ? body.span()
              : branch.span();
      List<Grouping> next =
          Optional.ofNullable(sites.get(select))
              .flatMap(Grouping::of)
              .filter(MergedBranches::canHold)
              .stream()
              .toList();
      List<Grouping> longer = Stream.concat(run.stream(), next.stream()).toList();
      if (!next.isEmpty()
          && parenthesized == branch instanceof Query
          && new MergedBranches(longer).isPossible()) {
        run = longer;
      } else {
        runs.add(run);
        run = next;
      }
      parenthesized = branch instanceof Query;
    }
    runs.add(run);
    return runs;
  }

  private Optional<Finding> inLaterStatements(Grouping first) {
    RuleContext context = first.site().context();
    Script script = new Script(context);
    Select select = first.site().select();
    if (groupings(context, script.earlierWithSameRows(select))
        .anyMatch(earlier -> Grouping.canShareScan(List.of(earlier, first)))) {
      return Optional.empty();
    }
    List<Grouping> sharing = new ArrayList<>(List.of(first));
    groupings(context, script.laterWithSameRows(select))
        .filter(
            later ->
                Grouping.canShareScan(Stream.concat(sharing.stream(), Stream.of(later)).toList()))
        .forEachOrdered(sharing::add);
    return sharing.size() > 1
        ? Optional.of(
            finding(sharing, "statements, from this one on,", Grouping.clauseFor(sharing)))
        : Optional.empty();
  }

  private static Stream<Grouping> groupings(RuleContext context, List<ParsedStatement> statements) {
    return statements.stream().flatMap(statement -> wholeStatement(context.at(statement)).stream());
  }

  /** Under a WITH clause, the same FROM clause need not mean the same rows. */
  private static Optional<Grouping> wholeStatement(RuleContext context) {
    List<Site> outermost =
        Site.all(context).stream().filter(site -> !site.block().nested()).toList();
    return outermost.size() == 1
            && context.model().walk(Cte.class).findAny().isEmpty()
            && !(context.model() instanceof Statement.CreateView)
        ? Grouping.of(outermost.get(0))
        : Optional.empty();
  }

  private Finding finding(List<Grouping> groupings, String where, String clause) {
    return Finding.of(
        this,
        groupings.get(0).site().select().span(),
        "%d %s group the same rows, each in a job of its own; %s would read them once"
            .formatted(groupings.size(), where, clause),
        groupings.size() - 1);
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "GROUP BYs over the same rows, in a UNION ALL or in separate statements.",
        """
        On MapReduce each GROUP BY is a job with its own scan. GROUPING SETS does them all in one. For
        separate statements the message names CUBE or ROLLUP if the sets are exactly those. The rule is quiet
        where an aggregate reads a key, which Hive refuses in grouping sets, and for sampled or random rows.
        """,
        """
        SELECT sex, NULL AS age, count(*) AS n FROM basket GROUP BY sex
        UNION ALL SELECT NULL, age, count(*) FROM basket GROUP BY age
        """,
        "SELECT sex, age AS age, count(*) AS n FROM basket GROUP BY sex, age GROUPING SETS ((sex), (age))",
        """
        Safe for neighbouring branches of a UNION ALL, and unsafe if one output has values of different or
        unknown types. Labels are chosen by `grouping()`, which Hive 2.3 has, so a NULL key is never taken
        for a total. A branch without GROUP BY stays apart, because it gives a row for empty input; for
        that reason the fix never writes CUBE or ROLLUP. A repeated set stays apart too. Separate
        statements have no fix.
        """,
        """
        Not timed on Hive. It rests on Hive's configuration: 2.3.10 runs on MapReduce and has no
        `hive.optimize.shared.work`, which from 3.1.3 lets Tez share scans. On Spark three merged GROUP BYs
        of narrow Parquet columns were slower, at 0.62x (executor CPU, 4.3.0, 12 million rows), so the rule
        does not fire there.
        """);
  }
}
