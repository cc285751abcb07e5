package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Scope;
import dev.windrow.sql.GroupBy;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** One read of a partitioned table, and the blocks that its rows pass until one combines them. */
public final class Scan {
  private final CatalogEntry.Table table;
  private final List<Level> levels = new ArrayList<>();
  private final int consumer;

  Scan(CatalogEntry.Table table, Block block, Relation leaf) {
    this.table = table;
    levels.add(Level.of(block, leaf));
    climbWhile(Block::isRowByRow);
    this.consumer = levels.size() - 1;
    climbWhile(Scan::letsDayTestsThrough);
  }

  static List<Scan> in(Statement statement, Catalog catalog) {
    List<Scan> scans = new ArrayList<>();
    for (Block block : Block.of(statement, new Scope(catalog))) {
      for (Relation leaf : block.leaves()) {
        if (leaf instanceof Relation.Table named
            && block.scope().entry(named.name()).orElse(null) instanceof CatalogEntry.Table table
            && !table.partitionColumns().isEmpty()) {
          scans.add(new Scan(table, block, leaf));
        }
      }
    }
    return scans;
  }

  public CatalogEntry.Table table() {
    return table;
  }

  /** Where the table is named. */
  public Relation relation() {
    return levels.get(0).leaf();
  }

  /** The blocks from the table's own up to and including the one that combines its rows. */
  public List<Block> blocks() {
    return path().stream().map(Level::block).toList();
  }

  List<Level> path() {
    return levels.subList(0, consumer + 1);
  }

  /** The path, and then the blocks above it whose tests of the day still bound the window. */
  List<Level> levels() {
    return levels;
  }

  Level consumer() {
    return levels.get(consumer);
  }

  private void climbWhile(Predicate<Block> passes) {
    Level top = levels.get(levels.size() - 1);
    while (passes.test(top.block()) && top.above().isPresent()) {
      top = top.above().orElseThrow();
      levels.add(top);
    }
  }

  /** A ROLLUP's total or a rank would change if the days that fail a later test were missing. */
  private static boolean letsDayTestsThrough(Block block) {
    GroupBy groupBy = block.select().groupBy();
    return block.isPlain()
        && !block.hasAnalytics()
        && (groupBy == null || groupBy.kind() == GroupBy.Kind.PLAIN);
  }
}
