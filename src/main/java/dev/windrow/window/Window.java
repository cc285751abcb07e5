package dev.windrow.window;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Rows;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tests that pick a scan's partitions, as SQL over the partition columns. The engine evaluates
 * them, so no spelling has to be recognized.
 *
 * @param undecided a test of the day that depends on data, and so cannot bound the window
 */
public record Window(
    CatalogEntry.Table table,
    Layout layout,
    List<Test> tests,
    Explosions explosions,
    @Nullable Span undecided) {
  /**
   * A test, and where the user wrote it.
   *
   * @param pinned the column that it compares with one constant, or else empty
   */
  public record Test(String sql, Span span, boolean onDay, boolean readsClock, String pinned) {}

  static final Column INDEX = new Column(Names.PREFIX + "index", "int");

  static Window of(Lineage lineage, Layout layout) {
    List<Test> tests = new ArrayList<>();
    Span undecided = null;
    for (Filter filter : Filter.on(lineage, lineage.scan().levels().size())) {
      Dependence dependence = lineage.of(filter.site(), filter.test());
      if (filter.role() == Filter.Role.WINDOW || filter.role() == Filter.Role.GATE) {
        tests.add(
            new Test(
                lineage.sql(filter.site(), filter.test()),
                filter.test().span(),
                dependence.has(Dependence.On.DAY),
                dependence.has(Dependence.On.CLOCK),
                pinned(lineage, filter)));
      } else if (dependence.has(Dependence.On.DAY)) {
        Optional<String> implied =
            filter.dropsSourceRows()
                ? implied(lineage, filter.site(), filter.test())
                : Optional.empty();
        implied.ifPresent(
            sql ->
                tests.add(
                    new Test(
                        sql, filter.test().span(), true, dependence.has(Dependence.On.CLOCK), "")));
        if (dependence.has(Dependence.On.OTHER) && mayPrune(filter.test())) {
          undecided = filter.test().span();
        }
      }
    }
    return new Window(
        lineage.scan().table(),
        layout,
        tests,
        lineage.generators().explosions(),
        undecided != null ? undecided : testedOutside(lineage.scan(), layout));
  }

  public boolean testsDay() {
    return tests.stream().anyMatch(Test::onDay);
  }

  /** Whether each day column is compared with one constant, as in {@code dt = '2024-03-01'}. */
  public boolean namesOneDay() {
    Set<String> pinned = tests.stream().map(Test::pinned).collect(toSet());
    boolean rangesOverOther =
        tests.stream()
            .anyMatch(
                test -> !test.onDay && test.pinned.isEmpty() && !Dates.within(test.sql).isEmpty());
    return !rangesOverOther
        && layout.dayColumns().stream().map(Column::sql).allMatch(pinned::contains);
  }

  public boolean readsClock() {
    return tests.stream().anyMatch(Test::readsClock);
  }

  /** The days that the scan reads, in the engine's ascending order. */
  public List<Day> select(Catalog catalog, List<List<@Nullable String>> partitions) {
    String query =
        "SELECT %s, %s%s WHERE %s"
            .formatted(
                INDEX.name(),
                layout.dayColumns().stream().map(Column::sql).collect(joining(", ")),
                explosions.from(),
                all(tests.stream().map(Test::sql)));
    Map<List<@Nullable String>, Set<Integer>> days = new HashMap<>();
    for (List<@Nullable String> row :
        catalog.evaluate(numbered(table.partitionColumns(), partitions), query)) {
      days.computeIfAbsent(row.subList(1, row.size()), unused -> new TreeSet<>()).add(index(row));
    }
    return days.entrySet().stream()
        .map(
            day ->
                new Day(
                    day.getKey(),
                    layout.date(day.getKey()).orElse(null),
                    day.getValue().stream().map(partitions::get).toList()))
        .sorted(Day.order(layout.dayColumns()))
        .toList();
  }

  static String all(Stream<String> tests) {
    String all = tests.map(test -> "(" + test + ")").collect(joining(" AND "));
    return all.isEmpty() ? "TRUE" : all;
  }

  /** The rows, each with its position as a first column. */
  static Rows numbered(List<Column> columns, List<List<@Nullable String>> rows) {
    List<List<@Nullable String>> numbered = new ArrayList<>();
    for (List<@Nullable String> row : rows) {
      List<@Nullable String> values = new ArrayList<>(List.of(String.valueOf(numbered.size())));
      values.addAll(row);
      numbered.add(values);
    }
    return new Rows(Stream.concat(Stream.of(INDEX), columns.stream()).toList(), numbered);
  }

  static int index(List<@Nullable String> row) {
    return Integer.parseInt(requireNonNull(row.get(0)));
  }

  /** {@code (dt = a AND x) OR (dt = b AND y)} can hold only where {@code dt = a OR dt = b}. */
  private static Optional<String> implied(Lineage lineage, Site site, Expr test) {
    if (lineage.of(site, test).isPerPartition()) {
      return Optional.of(lineage.sql(site, test));
    } else if (!(test instanceof Expr.Operator logic && logic.symbol().matches("and|or"))) {
      return Optional.empty();
    }
    List<String> parts =
        test.operands().stream()
            .flatMap(part -> implied(lineage, site, part).stream())
            .map("(%s)"::formatted)
            .toList();
    String symbol = ((Expr.Operator) test).symbol();
    boolean holds =
        symbol.equals("and") ? !parts.isEmpty() : parts.size() == test.operands().size();
    return holds ? Optional.of(String.join(" " + symbol + " ", parts)) : Optional.empty();
  }

  /** Engines prune by a subquery or an equal join key, but not by a range that each row sets. */
  private static boolean mayPrune(Expr test) {
    return test.subexpressions()
        .anyMatch(
            part ->
                part instanceof Expr.Subquery
                    || (part instanceof Expr.Operator operator && operator.symbol().equals("=")));
  }

  private static String pinned(Lineage lineage, Filter filter) {
    return filter.test() instanceof Expr.Operator equals
            && equals.symbol().equals("=")
            && lineage.of(filter.site(), equals.operands().get(1)).isConstant()
        ? lineage.sql(filter.site(), equals.operands().get(0))
        : "";
  }

  /** The engine may prune by a join on the day, or by a test that it can push further than this. */
  private static @Nullable Span testedOutside(Scan scan, Layout layout) {
    List<String> names = Column.names(layout.dayColumns());
    for (Level level : scan.levels()) {
      for (Relation.Join join : level.joins()) {
        if (!Collections.disjoint(join.using(), names)) {
          return join.span();
        }
      }
    }
    Block top = scan.levels().get(scan.levels().size() - 1).block();
    for (Block.Parent up = top.parent(); up != null; up = up.block().parent()) {
      Select.Condition where = up.block().select().where();
      if (where != null
          && where
              .test()
              .walk(Expr.Column.class)
              .anyMatch(column -> !Collections.disjoint(column.parts(), names))) {
        return where.span();
      }
    }
    return null;
  }
}
