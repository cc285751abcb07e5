package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. */
public sealed interface Statement extends Node {
  /** A query whose rows go to the user. */
  record Rows(Span span, Query query) implements Statement {
    @Override
    public List<? extends Node> children() {
      return List.of(query);
    }
  }

  /** An INSERT. In a multi-insert, the queries of all targets share one FROM clause. */
  record Insert(Span span, List<Cte> ctes, List<Target> targets) implements Statement {
    /**
     * One INSERT clause and its query.
     *
     * @param span from INSERT to the end of the query
     * @param table null for a directory
     */
    public record Target(Span span, @Nullable Name table, boolean overwrite, Query query) {}

    @Override
    public List<? extends Node> children() {
      return new Parts<Node>().and(ctes).and(targets.stream().map(Target::query).toList()).list();
    }
  }

  /** {@code CREATE TABLE ... AS query}. */
  record CreateTableAs(Span span, Name table, Query query) implements Statement {
    @Override
    public List<? extends Node> children() {
      return List.of(query);
    }
  }

  /** {@code CREATE VIEW}, temporary or not. */
  record CreateView(Span span, Name view, List<String> columns, boolean temporary, Query query)
      implements Statement {
    @Override
    public List<? extends Node> children() {
      return List.of(query);
    }
  }

  /** Any other statement. */
  record Other(Span span) implements Statement {
    @Override
    public List<? extends Node> children() {
      return List.of();
    }
  }
}
