package dev.windrow.window;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.EngineError;
import dev.windrow.script.MappedText;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds the scans of one statement and splits them, one at a time. Each split that is {@link
 * #accept accepted} leaves less freedom to later scans of the same blocks.
 */
public final class Splitter {
  private final MappedText text;
  private final Statement statement;
  private final Catalog catalog;
  private final Purity purity;
  private final Set<Span> editedBlocks = new HashSet<>();

  Splitter(MappedText text, Statement statement, Purity purity) {
    this.text = text;
    this.statement = statement;
    this.catalog = purity.catalog();
    this.purity = purity;
  }

  /**
   * Prepares a statement: spells out its views and CTEs, and aggregates below UNION ALL. There is
   * one splitter for each branch of a multi-insert, and none for a statement that runs no query.
   *
   * @param pureFunctions UDFs that the user vouches for, in lower case
   * @throws SyntaxError if the statement cannot be parsed
   * @throws Refusal if it cannot be prepared
   */
  public static List<Splitter> of(
      MappedText statement, Catalog catalog, Set<String> pureFunctions) {
    return new Expansion(new Purity(catalog, pureFunctions)).of(statement);
  }

  /** The statement as it is split. It returns the same rows as the user's. */
  public MappedText text() {
    return text;
  }

  public Statement statement() {
    return statement;
  }

  /** The scans of partitioned tables. */
  public List<Scan> scans() {
    return Scan.in(statement, catalog);
  }

  public Window window(Scan scan, Layout layout) {
    return Window.of(
        new Lineage(text.text(), scan, layout.dayColumns(), purity, false, false), layout);
  }

  /**
   * Rules out what is plainly no window, without evaluating anything.
   *
   * @throws Refusal if the scan reads one day, or nothing combines its rows
   */
  public void requireWindow(Scan scan, Window window) {
    if (window.namesOneDay()) {
      throw new Refusal(Reason.SINGLE_DAY, scan.relation(), "it reads one day");
    } else if (!combinesRows(scan.consumer()) && !isLookup(scan, window)) {
      throw new Refusal(
          Reason.NOTHING_TO_SUMMARIZE, scan.relation(), "its rows are passed on as they are");
    }
  }

  /**
   * Splits a scan that reads several days.
   *
   * @throws Refusal if it must stay as it is
   */
  public Split split(Scan scan, Window window) {
    requireWindow(scan, window);
    requireSplittable(scan, window);
    Level consumer = scan.consumer();
    boolean editsText =
        (consumer.endsInJoin() || !consumer.hasStarOverLeaf())
            && scan.blocks().stream()
                .noneMatch(block -> editedBlocks.contains(block.select().span()));
    try {
      return split(scan, window.layout(), editsText, false);
    } catch (EngineError e) {
      throw new Refusal(Reason.NOT_PLANNED, scan.relation(), String.valueOf(e.getMessage()));
    }
  }

  public void accept(Split split) {
    if (!split.edits().isEmpty() || split.showsDay()) {
      split.scan().blocks().forEach(block -> editedBlocks.add(block.select().span()));
    }
  }

  /**
   * @param inline whether the day part runs within the statement, and is not stored
   */
  Split split(Scan scan, Layout layout, boolean editsText, boolean inline) {
    Block consumer = scan.consumer().block();
    Supplier<Probe> probe = Suppliers.memoize(() -> new Probe(text.text(), consumer, catalog));
    Function<Cut.Mode, Cut> cut =
        mode -> {
          boolean movesGenerators = editsText && Cut.groups(scan.consumer(), mode, true);
          Lineage lineage =
              new Lineage(text.text(), scan, layout.dayColumns(), purity, movesGenerators, inline);
          return new Cut(lineage, layout, mode, editsText, probe);
        };
    boolean namesMatter = consumer.nested() || statement.storesNames();
    try {
      Cut reduced = cut.apply(Cut.Mode.REDUCE);
      Split split = requireColumns(reduced.make(namesMatter));
      return reduced.isOneRowAGroup() && !inline
          ? split.withTotal(cut.apply(Cut.Mode.REDUCE_TO_TOTAL).make(namesMatter).edits())
          : split;
    } catch (Refusal refusal) {
      if (refusal.reason() != Reason.NO_MERGE || inline) {
        throw refusal;
      }
      return requireColumns(cut.apply(Cut.Mode.NARROW).make(namesMatter));
    }
  }

  private static Split requireColumns(Split split) {
    if (split.dayPart().columns().isEmpty()) {
      throw new Refusal(Reason.NOTHING_TO_SUMMARIZE, split.scan().relation(), "no column is read");
    }
    return split;
  }

  private void requireSplittable(Scan scan, Window window) {
    Relation.Table table = (Relation.Table) scan.relation();
    if (!table.plain() || !table.columnAliases().isEmpty()) {
      throw new Refusal(
          Reason.UNSUPPORTED_SYNTAX, table, "the table is sampled, renamed or read with options");
    } else if (!window.testsDay() && window.undecided() != null) {
      throw new Refusal(
          Reason.WINDOW_NOT_EVALUABLE,
          window.undecided().start(),
          "which days are read depends on other rows");
    }
    Stream<String> aliases =
        statement.walk(SelectItem.class).flatMap(item -> item.aliases().stream());
    if (Stream.concat(aliases, Column.names(scan.table().columns()).stream())
        .anyMatch(name -> name.matches("current_(date|timestamp)"))) {
      throw new Refusal(Reason.UNSUPPORTED_SYNTAX, table, "a column is named like the clock");
    }
    Set<String> mentioned =
        statement
            .walk(Expr.Column.class)
            .flatMap(column -> column.parts().stream())
            .collect(toSet());
    for (Column column : scan.table().columns()) {
      // Both make different strings equal, and only while they are the table's own columns.
      if (column.type().matches("(?is).*(\\bchar\\(|collate).*")
          && (mentioned.contains(column.name())
              || scan.table().partitionColumns().contains(column))) {
        throw new Refusal(Reason.UNSUPPORTED_TYPE, table, column.name() + " is " + column.type());
      }
    }
  }

  private static boolean combinesRows(Level consumer) {
    return consumer.block().hasAnalytics() || Cut.groups(consumer, Cut.Mode.REDUCE, true);
  }

  /** A window that a join or an outer block reads can still gain from narrow, filtered rows. */
  private static boolean isLookup(Scan scan, Window window) {
    Block consumer = scan.consumer().block();
    Query query = consumer.query();
    boolean takesAnyRows = query != null && query.limited() && query.orderBy().isEmpty();
    return !window.tests().isEmpty()
        && !takesAnyRows
        && (consumer.nested() || scan.path().stream().anyMatch(level -> !level.joins().isEmpty()));
  }
}
