package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One statement of a script. */
public sealed interface Statement extends Node {
  /** The one query that the statement runs, as SQL that stands alone. */
  default Optional<String> query(String text) {
    if (this instanceof Insert insert && insert.targets.size() == 1) {
      String query = insert.targets.get(0).query.span().of(text);
      return Optional.of(Cte.before(query, insert.ctes, text));
    }
    return this instanceof Rows || this instanceof CreateTableAs
        ? Optional.of(children().get(0).span().of(text))
        : Optional.empty();
  }

  /** Whether the names of the query's outputs end up in a table or in files. */
  default boolean storesNames() {
    return this instanceof CreateTableAs
        || (this instanceof Insert insert
            && insert.targets.stream().anyMatch(target -> target.table == null));
  }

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
