package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;

/** One key of an ORDER BY. The span includes its direction. */
public record SortKey(Span span, Expr expression, boolean descending, boolean nullsFirst) {
  public static List<Expr> expressions(List<SortKey> keys) {
    return keys.stream().map(SortKey::expression).toList();
  }
}
