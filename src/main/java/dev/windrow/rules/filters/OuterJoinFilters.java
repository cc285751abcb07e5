package dev.windrow.rules.filters;

import static java.util.Objects.requireNonNull;

import dev.windrow.rules.Finding;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Rule;
import dev.windrow.rules.Site;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.List;
import java.util.stream.Stream;

/** Tests that stand on the wrong side of an outer join. */
final class OuterJoinFilters {
  private final Rule rule;
  private final Site site;

  OuterJoinFilters(Rule rule, Site site) {
    this.rule = rule;
    this.site = site;
  }

  Stream<Finding> check(Relation.Join join) {
    Expr on = join.on();
    if (on == null) {
      return Stream.empty();
    }
    return switch (join.type()) {
      case LEFT ->
          Stream.concat(meantForWhere(join, on, join.left()), meantForOn(on, join.right()));
      case RIGHT ->
          Stream.concat(meantForWhere(join, on, join.right()), meantForOn(on, join.left()));
      case FULL -> meantForWhere(join, on, join);
      default -> Stream.empty();
    };
  }

  private Stream<Finding> meantForWhere(Relation.Join join, Expr on, Relation preserved) {
    List<ConstantTest> tests =
        ConstantTest.among(on.conjuncts())
            .filter(
                test -> site.readsOnly(test.column(), preserved) && !site.filtersOn(test.column()))
            .filter(test -> !isDeliberate(join, test.column()))
            .toList();
    if (tests.isEmpty()) {
      return Stream.empty();
    }
    ConstantTest first = tests.get(0);
    List<Expr> moved = tests.stream().map(ConstantTest::test).toList();
    List<Expr> kept = on.conjuncts().stream().filter(test -> !moved.contains(test)).toList();
    boolean isFull = join.type() == Relation.Join.Type.FULL;
    Finding finding =
        Finding.of(
            rule,
            first.test().span(),
            "%s in ON removes no rows of %s, which the outer join keeps whether they match or not; %s"
                .formatted(
                    site.quote(first.test()),
                    site.label(site.owner(first.column()).orElseThrow()),
                    isFull ? "filter in a subquery" : "move it to WHERE"),
            site.isPartitionColumn(first.column()) ? 10 : 1);
    return Stream.of(
        isFull || kept.isEmpty() || !site.canBeRebuilt()
            ? finding
            : finding.with(
                new FixBuilder(site)
                    .unsafe()
                    .replace(on.span(), FixBuilder.conjunction(kept))
                    .addFilter(site, FixBuilder.conjunction(moved))
                    .build()));
  }

  /**
   * Whether the test picks the rows to look up: the column's other values are wanted in the output,
   * as in a history table, it chooses among several joins, or another join made its table optional.
   */
  private boolean isDeliberate(Relation.Join join, Expr.Column column) {
    boolean isShown =
        site.select().outputExpressions().stream()
            .flatMap(Site::columns)
            .anyMatch(shown -> shown.parts().equals(column.parts()));
    return (isShown && !site.isPartitionColumn(column))
        || site.joins().stream()
            .filter(other -> !other.span().equals(join.span()))
            .anyMatch(
                other ->
                    (other.type() == Relation.Join.Type.LEFT
                            && site.readsOnly(column, other.right()))
                        || (other.on() != null
                            && ConstantTest.among(other.on().conjuncts())
                                .anyMatch(test -> test.column().parts().equals(column.parts()))));
  }

  /** {@code WHERE b.dt = 'x' OR b.dt IS NULL}, which is applied only after the join. */
  private Stream<Finding> meantForOn(Expr on, Relation optional) {
    return site.filters().stream()
        .filter(
            filter ->
                filter instanceof Expr.Operator or
                    && or.symbol().equals("or")
                    && or.operands().size() == 2)
        .filter(
            filter ->
                site.readsOnly(filter, optional)
                    && filter.operands().stream().anyMatch(OuterJoinFilters::isNullTest))
        .flatMap(
            filter ->
                ConstantTest.among(filter.operands())
                    .filter(test -> site.isPartitionColumn(test.column()))
                    .filter(
                        test ->
                            ConstantTest.among(on.conjuncts())
                                .noneMatch(
                                    other -> other.column().parts().equals(test.column().parts())))
                    .map(test -> afterJoin(on, filter, test, optional)));
  }

  private Finding afterJoin(Expr on, Expr filter, ConstantTest test, Relation optional) {
    FixBuilder fix =
        new FixBuilder(site)
            .unsafe()
            .replace(on.span(), FixBuilder.conjunction(List.of(on, test.test())));
    Select.Condition where = requireNonNull(site.select().where());
    List<Expr> kept = site.filters().stream().filter(other -> !other.equals(filter)).toList();
    if (kept.isEmpty()) {
      fix.delete(where.span());
    } else {
      fix.replace(where.test().span(), FixBuilder.conjunction(kept));
    }
    String message =
        "this test runs after the outer join, so every partition of %s is read, and rows that match only other partitions are lost; move %s to ON";
    return Finding.of(
            rule,
            filter.span(),
            message.formatted(site.label(optional), site.quote(test.test())),
            10)
        .with(fix.build());
  }

  private static boolean isNullTest(Expr test) {
    return test instanceof Expr.Operator operator && operator.symbol().equals("is null");
  }
}
