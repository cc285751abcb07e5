package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;

/** What yields a query's rows, before they are ordered and limited. */
public sealed interface QueryBody extends Node
    permits Query, Select, QueryBody.SetOperation, QueryBody.Opaque {
  /** A chain of one operator: {@code union}, {@code intersect} or {@code except}. */
  record SetOperation(Span span, String operator, boolean all, List<QueryBody> branches)
      implements QueryBody {
    public boolean isUnionAll() {
      return all && operator.equals("union");
    }

    @Override
    public List<? extends Node> children() {
      return branches;
    }
  }

  /** VALUES, TRANSFORM, pipe syntax and the like, with the queries and tables inside. */
  record Opaque(Span span, List<Node> children) implements QueryBody {}
}
