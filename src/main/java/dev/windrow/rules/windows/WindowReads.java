package dev.windrow.rules.windows;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Scope;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.RuleContext;
import dev.windrow.script.MappedText;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.Statement;
import dev.windrow.sql.SyntaxError;
import dev.windrow.window.Layout;
import dev.windrow.window.Refusal;
import dev.windrow.window.Scan;
import dev.windrow.window.Splitter;
import dev.windrow.window.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the reads of partitioned tables in a statement, with the splitter that {@code run} uses.
 */
final class WindowReads {
  /** The window rules ask one after the other about the same statement. */
  private static final LoadingCache<RuleContext, List<WindowRead>> RECENT =
      CacheBuilder.newBuilder()
          .weakKeys()
          .maximumSize(256)
          .build(CacheLoader.from(context -> new WindowReads(context).find()));

  private final ParsedStatement statement;
  private final List<Block> blocks;
  private final List<ParsedStatement> views;
  private final AssumedPartitions catalog;

  private WindowReads(RuleContext context) {
    statement = context.statement();
    blocks = Block.of(context.model(), new Scope(context.catalog()));
    catalog = new AssumedPartitions(context.catalog());
    catalog.learnFrom(statement, blocks);
    views = viewsOfTheFile(context);
    views.forEach(
        view -> catalog.learnFrom(view, Block.of(view.model(), new Scope(context.catalog()))));
  }

  /** The window of a job may stand in a view that it has just made. */
  private static List<ParsedStatement> viewsOfTheFile(RuleContext context) {
    boolean readsView =
        context
            .model()
            .walk(Relation.Table.class)
            .anyMatch(
                table ->
                    context.catalog().lookUp(table.name()).orElse(null)
                        instanceof CatalogEntry.View);
    return readsView
        ? context.script().stream()
            .filter(each -> each.model() instanceof Statement.CreateView)
            .toList()
        : List.of();
  }

  /** Reads that name their one day as a constant are left out: no rule has anything to say. */
  static List<WindowRead> in(RuleContext context) {
    return RECENT.getUnchecked(context);
  }

  private List<WindowRead> find() {
    if (blocks.stream().noneMatch(this::mayHaveWindow)) {
      return List.of();
    }
    List<WindowRead> reads = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Splitter splitter : splitters(statement.text(), catalog)) {
      for (Scan scan : splitter.scans()) {
        if (!PinnedDays.in(scan.blocks().get(0), scan.relation(), scan.table())) {
          // A CTE is spelled out wherever it is used, and so gives the same read several times.
          read(splitter, scan)
              .filter(read -> seen.add(List.of(read.span(), read.tests())))
              .ifPresent(reads::add);
        }
      }
    }
    return reads;
  }

  static List<Splitter> splitters(MappedText text, Catalog catalog) {
    try {
      return Splitter.of(text, catalog, Set.of());
    } catch (Refusal | SyntaxError notPrepared) {
      return List.of();
    }
  }

  private Optional<WindowRead> read(Splitter splitter, Scan scan) {
    try {
      Window window = splitter.window(scan, Layout.of(scan.table(), List.of()));
      Span span = writtenName(splitter, scan);
      List<Expr> tests =
          window.tests().stream()
              .filter(Window.Test::onDay)
              .flatMap(test -> writtenTest(test.span().of(splitter.text().text()), span).stream())
              .toList();
      WindowRead read =
          new WindowRead(
              splitter,
              scan,
              window,
              Optional.empty(),
              catalog.evidence(scan.table()),
              span,
              tests);
      return Optional.of(
          window.testsDay() ? new WindowCalendar(statement, views, catalog).measure(read) : read);
    } catch (Refusal noWindow) {
      return Optional.empty();
    }
  }

  /**
   * Where the user names a scan's table. Text that the splitter has rewritten, as for a view or a
   * union, has the position of what it replaced, so it is found again by the block around it.
   */
  private Span writtenName(Splitter splitter, Scan scan) {
    Relation.Table scanned = (Relation.Table) scan.relation();
    int origin = splitter.text().origin(scanned.span().start());
    String filter = filter(scan.blocks().get(0), splitter.text().text());
    Span found = null;
    for (Block block : blocks) {
      for (Relation leaf : block.leaves()) {
        if (leaf instanceof Relation.Table table) {
          boolean isHere = statement.text().origin(table.span().start()) == origin;
          boolean isSameTable = table.name().last().equals(scanned.name().last());
          if (isHere && isSameTable) {
            return table.nameSpan();
          } else if (isSameTable
              ? filter(block, statement.sql()).equals(filter)
              : isHere && found == null) {
            found = table.nameSpan();
          }
        }
      }
    }
    return found == null ? Span.at(0) : found;
  }

  private static String filter(Block block, String sql) {
    Select.Condition where = block.select().where();
    return where == null ? "" : where.span().of(sql);
  }

  /** The first test with this text after the table's name. */
  private Optional<Expr> writtenTest(String text, Span table) {
    return statement
        .model()
        .walk(Expr.class)
        .filter(test -> test.span().start() > table.start())
        .filter(test -> test.span().end() - test.span().start() == text.length())
        .filter(test -> statement.sql().startsWith(text, test.span().start()))
        .min(Comparator.comparingInt(test -> test.span().start()));
  }

  private boolean mayHaveWindow(Block block) {
    for (Relation leaf : block.leaves()) {
      if (leaf instanceof Relation.Table named && block.scope().cte(named.name()).isEmpty()) {
        CatalogEntry entry = catalog.lookUp(named.name()).orElse(null);
        if (entry instanceof CatalogEntry.View
            || (entry instanceof CatalogEntry.Table table
                && !table.partitionColumns().isEmpty()
                && !PinnedDays.in(block, leaf, table))) {
          return true;
        }
      }
    }
    return false;
  }
}
