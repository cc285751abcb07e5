package dev.windrow.rules.windows;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.CatalogEntry.Table;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Rows;
import dev.windrow.catalog.Schema;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Name;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A catalog in which each table that has no known partitions is taken to be partitioned by the
 * column with which one statement bounds its time. Only the window rules see it, and they say so.
 */
final class AssumedPartitions implements Catalog {
  /** Why a table is taken to be partitioned as it is. */
  enum Evidence {
    /** Its DDL, or the PARTITION clause of a job. */
    STATED,
    /** It has no DDL, and a column with a name that partition columns have. */
    NAME,
    /** It has no DDL, and a column that is compared with the run date. */
    USE,
    /** Its DDL has no partition columns. */
    NONE
  }

  private static final List<String> CALENDAR = List.of("year", "month", "day");
  private static final Pattern USUAL_NAME =
      Pattern.compile(
          "dt|ds|pt|day|date|ymd|bizdate|(p|pt|par|part|partition|log|stat|biz|data|etl)_?(dt|ds|day|date)");
  private static final Set<String> RANGES = Set.of("<", "<=", ">", ">=", "between");

  private final Catalog known;

  private final Map<String, Table> assumed = new HashMap<>();
  private final Map<Name, Evidence> evidence = new HashMap<>();

  AssumedPartitions(Catalog known) {
    this.known = known;
  }

  void learnFrom(ParsedStatement statement, List<Block> blocks) {
    for (Block block : blocks) {
      for (Relation leaf : block.leaves()) {
        if (leaf instanceof Relation.Table table && block.scope().cte(table.name()).isEmpty()) {
          assume(block, table, new RunDates(statement));
        }
      }
    }
  }

  Evidence evidence(Table table) {
    return evidence.getOrDefault(table.name(), Evidence.STATED);
  }

  private void assume(Block block, Relation.Table leaf, RunDates runDates) {
    Table unknown = new Table(leaf.name(), List.of(), List.of(), Map.of(), false);
    if (!(lookUp(leaf.name()).orElse(unknown) instanceof Table table)
        || !table.partitionColumns().isEmpty()) {
      return;
    }
    boolean hasDdl = !table.dataColumns().isEmpty();
    Select.Condition where = block.select().where();
    List<Expr> tests = where == null ? List.of() : List.of(where.test());
    List<String> byName = usualNames(block, leaf, tests);
    if (byName.isEmpty() && !hasDdl) {
      byName =
          usualNames(
              block,
              leaf,
              block.outputExpressions().stream()
                  .flatMap(Expr::subexpressions)
                  .filter(Functions::isAggregate)
                  .toList());
    }
    List<String> names =
        byName.isEmpty() ? comparedWithRunDate(block, leaf, tests, runDates) : byName;
    List<Column> partitions = names.stream().map(name -> column(table, name)).toList();
    if (!partitions.isEmpty()) {
      List<Column> data =
          table.dataColumns().stream().filter(each -> !partitions.contains(each)).toList();
      assumed.put(
          leaf.name().last(),
          new Table(table.name(), data, partitions, table.properties(), table.complete()));
      evidence.put(
          inSomeDatabase(table).name(),
          hasDdl ? Evidence.NONE : byName.isEmpty() ? Evidence.USE : Evidence.NAME);
    }
  }

  private static Column column(Table table, String name) {
    return table.dataColumns().stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElse(
            new Column(name, CALENDAR.contains(name) && !name.equals("day") ? "int" : "string"));
  }

  private static List<String> usualNames(Block block, Relation.Table leaf, List<Expr> expressions) {
    List<String> used = expressions.stream().flatMap(each -> columns(block, leaf, each)).toList();
    List<String> calendar = CALENDAR.stream().filter(used::contains).toList();
    return calendar.size() > 1
        ? calendar
        : used.stream().filter(USUAL_NAME.asMatchPredicate()).limit(1).toList();
  }

  /** A column that must equal the run date picks a snapshot, whatever ranges stand beside it. */
  private static List<String> comparedWithRunDate(
      Block block, Relation.Table leaf, List<Expr> tests, RunDates runDates) {
    return tests.stream()
        .flatMap(test -> test.conjuncts().stream())
        .flatMap(
            test -> test instanceof Expr.Operator operator ? Stream.of(operator) : Stream.empty())
        .filter(test -> test.symbol().equals("=") || RANGES.contains(test.symbol()))
        .filter(runDates::dependsOnRun)
        .sorted(Comparator.comparing(test -> !test.symbol().equals("=")))
        .flatMap(test -> columns(block, leaf, test))
        .limit(1)
        .toList();
  }

  /** A bare name that several tables without DDL might own is given to the first. */
  private static Stream<String> columns(Block block, Relation.Table leaf, Expr expression) {
    return expression
        .subexpressions()
        .flatMap(each -> each instanceof Expr.Column column ? Stream.of(column) : Stream.empty())
        .filter(
            column ->
                block
                    .scope()
                    .resolve(block.select(), column)
                    .map(found -> found.owner().equals(leaf) && found.fields().isEmpty())
                    .orElse(column.parts().size() == 1 && block.leaves().get(0).equals(leaf)))
        .map(column -> column.parts().get(column.parts().size() - 1));
  }

  @Override
  public Optional<CatalogEntry> lookUp(Name name) {
    Optional<CatalogEntry> stated = known.lookUp(name);
    Table guess = assumed.get(name.last());
    boolean isOpen =
        stated.isEmpty()
            || (stated.get() instanceof Table table && table.partitionColumns().isEmpty());
    return (guess != null && isOpen ? Optional.<CatalogEntry>of(guess) : stated)
        .map(entry -> entry instanceof Table table ? inSomeDatabase(table) : entry);
  }

  /** The splitter spells out a view only if it can name the view's tables in full. */
  private static Table inSomeDatabase(Table table) {
    return new Table(
        Schema.qualified(table.name(), Name.of("default")),
        table.dataColumns(),
        table.partitionColumns(),
        table.properties(),
        table.complete());
  }

  /** Types decide how a split is written, not whether there is one, and finding them is slow. */
  @Override
  public Optional<List<Column>> columnsOf(String query) {
    return Optional.empty();
  }

  @Override
  public List<List<@Nullable String>> evaluate(Rows input, String query) {
    return known.evaluate(input, query);
  }

  @Override
  public boolean isUserFunction(String name) {
    return known.isUserFunction(name);
  }
}
