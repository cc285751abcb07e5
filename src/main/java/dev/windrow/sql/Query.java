package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;

/**
 * A whole query.
 *
 * @param arrangement the expressions of CLUSTER BY, DISTRIBUTE BY and SORT BY
 * @param limited whether it has LIMIT or OFFSET
 */
public record Query(
    Span span,
    List<Cte> ctes,
    QueryBody body,
    List<SortKey> orderBy,
    List<Expr> arrangement,
    List<Over> namedWindows,
    boolean limited)
    implements QueryBody {
  /** Whether the rows of the body come out as they are: not ordered, arranged or limited. */
  public boolean isPlain() {
    return orderBy.isEmpty() && arrangement.isEmpty() && namedWindows.isEmpty() && !limited;
  }

  /** The expressions of the clauses that follow the body. */
  public List<Expr> trailingExpressions() {
    Parts<Expr> parts = new Parts<Expr>().and(SortKey.expressions(orderBy)).and(arrangement);
    namedWindows.forEach(window -> parts.and(window.expressions()));
    return parts.list();
  }

  @Override
  public List<? extends Node> children() {
    return new Parts<Node>().and(ctes).and(body).and(trailingExpressions()).list();
  }
}
