package dev.windrow.sql;

import static java.util.stream.Collectors.joining;

import dev.windrow.script.Span;
import java.util.List;

/** One named query of a WITH clause. */
public record Cte(Span span, String name, List<String> columns, boolean recursive, Query query)
    implements Node {
  /** A query, with the text of these CTEs in front of it. */
  public static String before(String query, List<Cte> ctes, String text) {
    String with = ctes.stream().anyMatch(Cte::recursive) ? "WITH RECURSIVE " : "WITH ";
    return ctes.isEmpty()
        ? query
        : ctes.stream()
            .map(cte -> cte.span.of(text))
            .collect(joining(", ", with, " SELECT * FROM (" + query + ")"));
  }

  @Override
  public List<? extends Node> children() {
    return List.of(query);
  }
}
