package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;

/** One named query of a WITH clause. */
public record Cte(Span span, String name, List<String> columns, boolean recursive, Query query)
    implements Node {
  @Override
  public List<? extends Node> children() {
    return List.of(query);
  }
}
