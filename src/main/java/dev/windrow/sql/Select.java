package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT block.
 *
 * @param fromSpan the relations and lateral views after the keyword FROM
 */
public record Select(
    Span span,
    List<Hint> hints,
    boolean distinct,
    List<SelectItem> items,
    @Nullable Span fromSpan,
    @Nullable Relation from,
    List<LateralView> lateralViews,
    @Nullable Condition where,
    @Nullable GroupBy groupBy,
    @Nullable Condition having,
    List<Over> namedWindows,
    @Nullable Condition qualify)
    implements QueryBody {
  /** One hint of a hint comment. */
  public record Hint(Span span, String name, List<String> arguments) {}

  /** A WHERE, HAVING or QUALIFY clause. The span includes its keyword. */
  public record Condition(Span span, Expr test) {}

  public Span itemsSpan() {
    return items.get(0).span().through(items.get(items.size() - 1).span());
  }

  /** The expressions that are evaluated after grouping: items, HAVING, WINDOW and QUALIFY. */
  public List<Expr> outputExpressions() {
    Parts<Expr> parts = new Parts<Expr>().and(items.stream().map(SelectItem::expression).toList());
    return parts.and(trailingExpressions()).list();
  }

  private List<Expr> trailingExpressions() {
    Parts<Expr> parts = new Parts<Expr>().and(having == null ? null : having.test);
    namedWindows.forEach(window -> parts.and(window.expressions()));
    return parts.and(qualify == null ? null : qualify.test).list();
  }

  @Override
  public List<? extends Node> children() {
    return new Parts<Node>()
        .and(items)
        .and(from)
        .and(lateralViews)
        .and(where == null ? null : where.test)
        .and(groupBy == null ? List.of() : groupBy.expressions())
        .and(trailingExpressions())
        .list();
  }
}
