package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.EngineError;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.sql.Name;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Splits a block over a UNION ALL as if the union were a table, and runs the day part on each
 * branch. Each branch is then an aggregate over one source, which splits in its turn.
 *
 * <pre>
 * SELECT k, avg(x) FROM (A UNION ALL B) GROUP BY k
 *
 * SELECT k, sum(s) / sum(n) FROM (SELECT k, sum(x) s, count(x) n FROM A GROUP BY k UNION ALL
 *                                 SELECT k, sum(x) s, count(x) n FROM B GROUP BY k) GROUP BY k
 * </pre>
 */
final class UnionPushdown {
  private static final Layout NO_DAY = new Layout(List.of(), "");

  private final Splitter splitter;
  private final String text;
  private final Catalog catalog;

  UnionPushdown(Splitter splitter, Catalog catalog) {
    this.splitter = splitter;
    this.text = splitter.text().text();
    this.catalog = catalog;
  }

  /** The edits for the first union that gains from it. */
  Edits in(List<Block> blocks) {
    for (Block block : blocks) {
      for (Relation leaf : block.leaves()) {
        if (leaf instanceof Relation.Derived derived
            && derived.query().body() instanceof QueryBody.SetOperation union
            && union.isUnionAll()
            && derived.query().isPlain()
            && derived.query().ctes().isEmpty()
            && derived.columnAliases().isEmpty()
            && passesRowsOn(union)) {
          try {
            return push(block, derived, union);
          } catch (Refusal | EngineError staysAsItIs) {
            // Its branches may still split by themselves.
          }
        }
      }
    }
    return new Edits();
  }

  private boolean passesRowsOn(QueryBody.SetOperation union) {
    return splitter.scans().stream()
        .map(scan -> scan.consumer().block())
        .anyMatch(top -> top.isRowByRow() && isBranch(top.select(), union));
  }

  private static boolean isBranch(Select select, QueryBody body) {
    if (body instanceof QueryBody.SetOperation union) {
      return union.isUnionAll()
          && union.branches().stream().anyMatch(branch -> isBranch(select, branch));
    }
    return body instanceof Query query
        ? isBranch(select, query.body())
        : body.span().equals(select.span());
  }

  private Edits push(Block block, Relation.Derived derived, QueryBody.SetOperation union) {
    List<Column> columns = columns(union, block.scope());
    List<String> names = Column.names(columns);
    Scan scan =
        new Scan(
            new CatalogEntry.Table(Name.of(""), columns, List.of(), Map.of(), true),
            block,
            derived);
    if (scan.consumer().hasStarOverLeaf()) {
      throw notReduced(derived);
    }
    Split split = splitter.split(scan, NO_DAY, true, true);
    DayPart part = split.dayPart();
    if (part.shape() instanceof DayPart.Narrowed
        || part.partials().stream()
            .anyMatch(partial -> partial.primitive() == Primitive.WIDE_DECIMAL_SUM)) {
      throw notReduced(derived);
    }
    List<String> branches = new ArrayList<>();
    for (QueryBody branch : union.branches()) {
      List<Column> own = columns(branch, block.scope());
      List<String> casts =
          IntStream.range(0, Math.min(own.size(), columns.size()))
              .mapToObj(
                  i -> own.get(i).type().equals(columns.get(i).type()) ? "" : columns.get(i).type())
              .toList();
      String renamed =
          Renaming.of(text, branch, block.scope(), new Edits(), names, casts)
              .orElseThrow(() -> notReduced(derived));
      branches.add(part.sql("(" + renamed + ") t", List.of(), null));
    }
    return split.reading(String.join("\nUNION ALL\n", branches), false);
  }

  /** Outputs that the user left unnamed cannot be referred to, so any name will do for them. */
  private List<Column> columns(QueryBody query, Scope scope) {
    List<String> names = scope.outputs(query).names();
    List<Column> typed =
        catalog.columnsOf(Probe.within(scope, text, query.span().of(text))).orElse(List.of());
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                new Column(
                    names.get(i).isEmpty() ? "_c" + i : names.get(i),
                    i < typed.size() ? typed.get(i).type() : ""))
        .toList();
  }

  private static Refusal notReduced(Node at) {
    return new Refusal(Reason.NOTHING_TO_SUMMARIZE, at, "the union's rows are not reduced");
  }
}
