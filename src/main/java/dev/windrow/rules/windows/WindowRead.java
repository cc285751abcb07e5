package dev.windrow.rules.windows;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.rules.windows.AssumedPartitions.Evidence;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.window.Scan;
import dev.windrow.window.Splitter;
import dev.windrow.window.Window;
import dev.windrow.window.WindowShape;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One read of a partitioned table, and the days that it takes.
 *
 * @param shape empty if no test picks days, or if the tests cannot be evaluated offline
 * @param span the table's name in the user's statement
 * @param tests the tests of the day in the user's statement
 */
record WindowRead(
    Splitter splitter,
    Scan scan,
    Window window,
    Optional<WindowShape> shape,
    Evidence evidence,
    Span span,
    List<Expr> tests) {

  CatalogEntry.Table table() {
    return scan.table();
  }

  /** The table as the statement names it. */
  String tableName() {
    return ((Relation.Table) scan.relation()).name().toString().replaceFirst("^default\\.", "");
  }

  String dayColumns() {
    return String.join(", ", Column.names(window.layout().dayColumns()));
  }

  /** The first test of the day, or else the table. */
  Span place() {
    return tests.isEmpty() ? span : tests.get(0).span();
  }

  /** The block that combines the rows, or the last that they reach. */
  Block consumer() {
    return scan.blocks().get(scan.blocks().size() - 1);
  }

  boolean isDay(Expr expression) {
    return expression instanceof Expr.Column column
        && Column.names(window.layout().dayColumns())
            .contains(column.parts().get(column.parts().size() - 1));
  }

  boolean mentionsDay(Expr expression) {
    return expression.subexpressions().anyMatch(this::isDay);
  }

  /** Whether nothing at all limits the days of a table that is known to be partitioned by day. */
  boolean takesEveryDay() {
    return !window.testsDay()
        && window.undecided() == null
        && scan.blocks().stream()
            .flatMap(block -> Stream.ofNullable(block.select().where()))
            .flatMap(where -> where.test().conjuncts().stream())
            .filter(test -> test instanceof Expr.Operator or && or.symbol().equals("or"))
            .noneMatch(this::impliesDayTest)
        && window.layout().dayColumns().stream().anyMatch(WindowRead::isAboutTime);
  }

  /** Engines prune by {@code dt = a OR (dt = b AND x > 0)}, as each branch tests the day. */
  private boolean impliesDayTest(Expr test) {
    if (test instanceof Expr.Operator junction && junction.symbol().matches("and|or")) {
      return junction.symbol().equals("or")
          ? junction.operands().stream().allMatch(this::impliesDayTest)
          : junction.operands().stream().anyMatch(this::impliesDayTest);
    }
    return mentionsDay(test) && test.walk(Expr.Column.class).allMatch(this::isDay);
  }

  /** As in {@code SELECT max(dt)}, which finds the latest snapshot. */
  boolean readsOnlyPartitionValues() {
    List<String> partitions = Column.names(table().partitionColumns());
    Select select = scan.blocks().get(0).select();
    return select.walk(Expr.Star.class).findAny().isEmpty()
        && select.walk(Expr.Column.class).findAny().isPresent()
        && select
            .walk(Expr.Column.class)
            .allMatch(column -> !Collections.disjoint(column.parts(), partitions));
  }

  /** The aggregates of the consumer that pick their own days, as {@code sum(if(dt > ...))} does. */
  List<Expr> conditionalAggregates() {
    return aggregates()
        .filter(
            call ->
                call.subexpressions()
                    .anyMatch(
                        inner ->
                            inner instanceof Expr.Operator test
                                && test.symbol().matches("[<>=]+|between|in")
                                && mentionsDay(test)))
        .toList();
  }

  Stream<Expr> aggregates() {
    return consumer().outputExpressions().stream()
        .flatMap(Expr::subexpressions)
        .filter(Functions::isAggregate);
  }

  /** A sentence for a message, if the partitioning is only assumed. */
  String caveat() {
    return evidence == Evidence.NAME
        ? " With no DDL, the table is taken to be partitioned by " + dayColumns() + "."
        : "";
  }

  private static boolean isAboutTime(Column column) {
    return column.type().equals("date")
        || column.name().matches("(.*_)?(dt|ds|pt|ymd|year|month)(_.*)?|.*(date|day).*");
  }
}
