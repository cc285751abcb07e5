package dev.windrow.rules.filters;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Repeatable;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.rules.Types;
import dev.windrow.sql.Expr;
import dev.windrow.sql.GroupBy;
import dev.windrow.sql.Name;
import dev.windrow.sql.Select;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Filters that the engine cannot push down to the scan. */
public final class LateFilter implements BlockRule {
  @Override
  public String name() {
    return "late-filter";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public Stream<Finding> check(Site site) {
    return Stream.of(
            site.joins().stream().flatMap(new OuterJoinFilters(this, site)::check),
            afterGroupingSets(site),
            afterBarrier(site))
        .flatMap(findings -> findings);
  }

  /**
   * A test that fails for NULL passes only groups of sets that have its key, so WHERE may repeat
   * it. Not so on Hive, which would then show the key's value in the totals.
   */
  private Stream<Finding> afterGroupingSets(Site site) {
    GroupBy groupBy = site.select().groupBy();
    Select.Condition having = site.select().having();
    if (!site.dialect().isSpark()
        || groupBy == null
        || groupBy.kind() == GroupBy.Kind.PLAIN
        || having == null) {
      return Stream.empty();
    }
    List<Expr> tests =
        ConstantTest.among(having.test().conjuncts())
            .filter(
                test -> site.aliasFor(test.column()).isEmpty() && !site.filtersOn(test.column()))
            .filter(
                test ->
                    groupBy.expressions().stream()
                        .anyMatch(
                            key -> site.fingerprint(key).equals(site.fingerprint(test.column()))))
            .map(ConstantTest::test)
            .toList();
    if (tests.isEmpty() || !site.canBeRebuilt() || !Repeatable.is(site.select())) {
      return Stream.empty();
    }
    return Stream.of(
        Finding.of(
                this,
                tests.get(0).span(),
                site.quote(tests.get(0))
                    + " runs after the grouping sets have multiplied all rows; repeat it in WHERE",
                2)
            .with(new FixBuilder(site).addFilter(site, FixBuilder.conjunction(tests)).build()));
  }

  /** A test of a partition column, in the block above one that filters cannot pass. */
  private Stream<Finding> afterBarrier(Site inner) {
    Block.Parent parent = inner.block().parent();
    if (parent == null
        || inner.block().aggregates()
        || !parent.relation().columnAliases().isEmpty()) {
      return Stream.empty();
    }
    Site outer = new Site(inner.context(), parent.block());
    return ConstantTest.among(outer.filters())
        .filter(test -> outer.readsOnly(test.column(), parent.relation()))
        .flatMap(
            test ->
                passedOn(inner, Site.name(test.column()))
                    .filter(column -> inner.isPartitionColumn(column) && !inner.filtersOn(column))
                    .flatMap(
                        column ->
                            barrier(inner, column)
                                .map(barrier -> blocked(inner, test, column, barrier)))
                    .stream())
        .limit(1);
  }

  private Finding blocked(Site inner, ConstantTest test, Expr.Column column, String barrier) {
    Snippet name = Snippet.text(new Name(column.parts()).sql());
    String message =
        "%s cannot pass %s, so every partition is read; if the subquery needs no others, filter there";
    return Finding.of(
            this, test.test().span(), message.formatted(inner.quote(test.test()), barrier), 10)
        .with(
            Optional.of(inner)
                .filter(Site::canBeRebuilt)
                .map(
                    site ->
                        new FixBuilder(site)
                            .unsafe()
                            .addFilter(site, test.appliedTo(name))
                            .build()));
  }

  /** The column of a block's source that it outputs under a name. */
  private static Optional<Expr.Column> passedOn(Site site, String name) {
    return site.select().items().stream()
        .flatMap(item -> Types.supplier(item, name).stream())
        .filter(Expr.Column.class::isInstance)
        .map(Expr.Column.class::cast)
        .findFirst();
  }

  private static Optional<String> barrier(Site site, Expr.Column column) {
    for (Expr part :
        site.select().outputExpressions().stream().flatMap(Expr::subexpressions).toList()) {
      if (part instanceof Expr.Call call
          && Set.of("rand", "random", "randn", "uuid").contains(call.name())) {
        return Optional.of(call.name() + "()");
      } else if (part instanceof Expr.Call call
          && call.over() != null
          && !call.over().named()
          && !isAmong(column, call.over().partitionBy())) {
        return Optional.of(call.name() + "(), which is not partitioned by " + Site.name(column));
      }
    }
    return Optional.empty();
  }

  private static boolean isAmong(Expr.Column column, List<Expr> keys) {
    return keys.stream()
        .anyMatch(
            key -> key instanceof Expr.Column other && Site.name(other).equals(Site.name(column)));
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A filter that the engine cannot push down, or an ON test that was meant for WHERE.",
        """
        Engines move a filter down wherever that keeps the rows, so the rule is quiet about those. It finds:

        1. A test of a preserved side in the ON clause of an outer join, which removes no rows. It is taken as
           meant if WHERE or another join tests the same column, or if that is a data column in the output.
        2. `WHERE b.dt = ... OR b.dt IS NULL` on a partition column of the optional side of an outer join.
        3. A test of a partition column above `rand()`, or above an analytic function that is not partitioned
           by that column.
        4. On Spark, a test of a key in the HAVING clause of grouping sets.
        """,
        "SELECT o.id, u.city FROM orders o LEFT JOIN users u ON o.buyer = u.id AND o.dt = '${day}'",
        "SELECT o.id, u.city FROM orders o LEFT JOIN users u ON o.buyer = u.id WHERE o.dt = '${day}'",
        """
        Safe in case 4, where WHERE repeats the test. Unsafe in the others, since moving the test changes the
        rows. A FULL JOIN has no fix.
        """,
        """
        On Spark, case 4 gained 1.3x in the benchmark, for a cube of three keys and a test that passes a seventh
        of the rows.
        Cases 1 to 3 rest on SQL itself: no engine may move those filters, and Spark 4.3.0's plans for them
        have no partition filter. Case 4 is left out for Hive, because 4.0.1 shows the value of a key that
        WHERE has fixed in the totals of a ROLLUP.
        """);
  }
}
