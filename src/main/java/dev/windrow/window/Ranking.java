package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Scope;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Over;
import dev.windrow.sql.Select;
import dev.windrow.sql.SortKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A rank of which only the first few are kept, as in {@code row_number() ... AS n} with {@code
 * WHERE n = 1} above it. A row that is not among its own day's best is not among the window's.
 */
record Ranking(Expr.Call call, Over over, int limit) {
  private static final Set<String> FUNCTIONS = Set.of("row_number", "rank", "dense_rank");

  static Optional<Ranking> of(Level level) {
    Block block = level.block();
    List<Expr> analytics =
        block.outputExpressions().stream()
            .flatMap(Expr::subexpressions)
            .filter(Functions::isAnalytic)
            .toList();
    if (analytics.size() != 1
        || !(analytics.get(0) instanceof Expr.Call call)
        || !FUNCTIONS.contains(call.name())
        || call.over() == null
        || call.over().named()
        || block.aggregates()) {
      return Optional.empty();
    }
    Over over = call.over();
    Optional<String> alias =
        block.select().items().stream()
            .filter(item -> item.expression().equals(call))
            .flatMap(item -> item.aliases().stream())
            .findFirst();
    return Stream.concat(
            qualified(level, call, alias), alias.stream().flatMap(name -> filtered(level, name)))
        .min(Comparator.naturalOrder())
        .map(limit -> new Ranking(call, over, limit));
  }

  /** Makes the window's expressions keys, and returns the same ranking within one day. */
  DayPart.Ranked apply(Lineage lineage, Site site, Rest rest, List<Column> dayColumns) {
    over.partitionBy().forEach(key -> rest.render(site, key, Rest.Use.STRUCTURE));
    List<String> order = new ArrayList<>();
    for (SortKey key : over.orderBy()) {
      if (rest.isKey(lineage.of(site, key.expression())) && rest.canStore(site, key.expression())) {
        order.add(
            rest.key(site, key.expression(), Rest.Use.PAYLOAD)
                + (key.descending() ? " DESC" : " ASC")
                + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
      } else {
        // Rows that agree on all its inputs tie on it, and are ranked by the other keys.
        rest.render(site, key.expression(), Rest.Use.STRUCTURE);
      }
    }
    List<String> newestFirst =
        dayColumns.stream().map(day -> day.sql() + " DESC NULLS LAST").toList();
    return new DayPart.Ranked(
        call.name(), limit, order, Collections.indexOfSubList(order, newestFirst) == 0);
  }

  private static Stream<Integer> qualified(Level level, Expr.Call call, Optional<String> alias) {
    Select.Condition qualify = level.select().qualify();
    Predicate<Expr> isRank =
        rank ->
            rank.equals(call)
                || (rank instanceof Expr.Column column
                    && column.parts().equals(alias.stream().toList())
                    && level
                        .block()
                        .scope()
                        .resolve(level.select(), column)
                        .filter(Scope.Reference::certain)
                        .isEmpty());
    return qualify == null ? Stream.empty() : bounds(qualify.test(), isRank);
  }

  private static Stream<Integer> filtered(Level level, String alias) {
    Level above = level.above().orElse(null);
    if (above == null || !level.block().isPlain()) {
      return Stream.empty();
    }
    Map<Site, Expr> conditions = new HashMap<>();
    Select.Condition where = above.select().where();
    if (where != null && !above.endsInJoin()) {
      conditions.put(Site.body(0, above), where.test());
    }
    above.joins().stream()
        .limit(1)
        .filter(join -> !above.isPreservedBy(join))
        .forEach(
            join ->
                Optional.ofNullable(join.on())
                    .ifPresent(
                        on -> conditions.merge(Site.on(1, above, join), on, (old, added) -> old)));
    return conditions.entrySet().stream()
        .flatMap(
            condition ->
                bounds(
                    condition.getValue(),
                    rank ->
                        rank instanceof Expr.Column column
                            && condition
                                .getKey()
                                .resolve(column)
                                .filter(to -> to.owner().span().equals(above.leaf().span()))
                                .filter(to -> to.column().equals(alias))
                                .isPresent()));
  }

  /** The greatest rank that each conjunct lets through, if it has one. */
  private static Stream<Integer> bounds(Expr condition, Predicate<Expr> isRank) {
    return condition.conjuncts().stream()
        .flatMap(
            test ->
                test instanceof Expr.Operator operator ? bound(operator, isRank) : Stream.empty());
  }

  private static Stream<Integer> bound(Expr.Operator test, Predicate<Expr> isRank) {
    List<Expr> operands = test.operands();
    Expr first = operands.get(0);
    Expr last = operands.get(operands.size() - 1);
    if (Set.of("=", "<=", "<", "between").contains(test.symbol()) && isRank.test(first)) {
      return whole(last).map(limit -> test.symbol().equals("<") ? limit - 1 : limit);
    } else if (Set.of("=", ">=", ">").contains(test.symbol()) && isRank.test(last)) {
      return whole(first).map(limit -> test.symbol().equals(">") ? limit - 1 : limit);
    }
    return Stream.empty();
  }

  private static Stream<Integer> whole(Expr expression) {
    return expression instanceof Expr.Literal literal && literal.value().matches("\\d{1,9}")
        ? Stream.of(Integer.parseInt(literal.value()))
        : Stream.empty();
  }
}
