package dev.windrow.sql;

import java.util.List;

/** The window of an analytic function. One that is {@code named} stands in a WINDOW clause. */
public record Over(boolean named, List<Expr> partitionBy, List<SortKey> orderBy) {
  public List<Expr> expressions() {
    return new Parts<Expr>().and(partitionBy).and(SortKey.expressions(orderBy)).list();
  }
}
