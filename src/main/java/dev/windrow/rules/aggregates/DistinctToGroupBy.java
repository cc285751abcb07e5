package dev.windrow.rules.aggregates;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.sql.Expr;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code count(DISTINCT u)} as a GROUP BY on {@code u} and a plain count, by {@link TwoStages}. */
public final class DistinctToGroupBy implements BlockRule {
  private static final int FEW_GROUPS = 1_000;
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i:(.*[._])?(id|uid|uuid|key)(_.*)?)|(.*\\.)?id[A-Z].*|.*[a-z]Id");

  @Override
  public String name() {
    return "distinct-to-group-by";
  }

  @Override
  public Set<Dialect> dialects() {
    return Set.of(Dialect.HIVE2, Dialect.HIVE3, Dialect.HIVE4);
  }

  @Override
  public Stream<Finding> check(Site site) {
    return Distincts.of(site)
        .filter(
            distincts ->
                distincts.variants() == 1 && !isRewrittenByEngine(site) && hasFewGroups(site))
        .flatMap(
            distincts ->
                TwoStages.fix(site, distincts)
                    .map(fix -> finding(site, distincts.calls().get(0)).with(fix)))
        .stream();
  }

  private Finding finding(Site site, Expr.Call call) {
    String whose = site.select().groupBy() == null ? "all values" : "all values of a group";
    return Finding.of(
        this,
        call.span(),
        site.quote(call)
            + " sends "
            + whose
            + " to one reducer; grouping by the value first spreads the work",
        0.5);
  }

  private static boolean isRewrittenByEngine(Site site) {
    return !new Script(site.context()).runsOnMapReduce()
        && (site.select().groupBy() == null
            || Distincts.aggregates(site).allMatch(Expr.Call::distinct));
  }

  /** Many groups keep all reducers busy as they are, and a second stage would only cost. */
  private static boolean hasFewGroups(Site site) {
    List<Expr> keys = GroupKeys.written(site);
    OptionalDouble groups = GroupKeys.groupsAtMost(site, keys);
    return groups.isPresent()
        ? groups.getAsDouble() <= FEW_GROUPS
        : keys.stream()
            .flatMap(Site::columns)
            .noneMatch(key -> IDENTIFIER.matcher(site.quote(key).replace("`", "")).matches());
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A `count(DISTINCT)` that Hive computes in one reducer, or in one for each group.",
        """
        Hive partitions a distinct count by its group keys alone, so with few groups a few reducers do
        all the work. Grouping by the value first lets every reducer take a share.

        The rule is quiet where Tez does this itself, and where there are many groups: over 1,000 by the
        statistics or, without them, a key that is named like an identifier. It is quiet for
        `SELECT DISTINCT`, which every engine already plans as a GROUP BY.
        """,
        "SELECT count(DISTINCT user_id) AS users FROM clicks",
        """
        SELECT count(wr_value) AS users
        FROM (SELECT user_id AS wr_value FROM clicks GROUP BY user_id) grouped
        """,
        """
        Safe. Counts, sums, minima, maxima and averages beside the distinct are split too. It is unsafe
        beside a sum of unknown type, since summing a decimal twice widens it: give the table's DDL.
        """,
        """
        Not timed on Hive. In the source of 2.3.10, `SemanticAnalyzer` gives an aggregate without keys one
        reducer and reads `SELECT DISTINCT` as a GROUP BY, and `CalcitePlanner` rewrites distincts on every
        engine but MapReduce. From 3.1.3, `CountDistinctRewriteProc` also covers a count without keys beside
        other aggregates. The plans of 4.0.1 on Tez show no rewrite beside a plain aggregate, so the rule
        fires there for grouped queries. Spark does the rewrite itself: by hand it gained 1.05x in executor
        CPU (4.3.0, 12 million rows).
        """);
  }
}
