package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that stands in a FROM clause. Its span includes its alias. */
public sealed interface Relation extends Node {
  /** The name that qualifies this relation's columns. */
  Optional<String> qualifier();

  /** The relations that are joined here, from left to right, or this one alone. */
  default List<Relation> leaves() {
    return this instanceof Join join
        ? Stream.concat(join.left.leaves().stream(), join.right.leaves().stream()).toList()
        : List.of(this);
  }

  /** A table, view or CTE. It is {@code plain} without a sample, options or time travel. */
  record Table(
      Span span,
      Span nameSpan,
      Name name,
      @Nullable String alias,
      List<String> columnAliases,
      boolean plain)
      implements Relation {
    @Override
    public Optional<String> qualifier() {
      return Optional.of(alias != null ? alias : name.last());
    }

    @Override
    public List<? extends Node> children() {
      return List.of();
    }
  }

  /** A query in parentheses. */
  record Derived(Span span, Query query, @Nullable String alias, List<String> columnAliases)
      implements Relation {
    @Override
    public Optional<String> qualifier() {
      return Optional.ofNullable(alias);
    }

    @Override
    public List<? extends Node> children() {
      return List.of(query);
    }
  }

  /** A join. A comma is a {@code CROSS} join. */
  record Join(
      Span span, Type type, Relation left, Relation right, @Nullable Expr on, List<String> using)
      implements Relation {
    /** SEMI and ANTI return rows of the left side only. */
    public enum Type {
      INNER,
      CROSS,
      LEFT,
      RIGHT,
      FULL,
      SEMI,
      ANTI
    }

    @Override
    public Optional<String> qualifier() {
      return Optional.empty();
    }

    @Override
    public List<? extends Node> children() {
      return new Parts<Node>().and(left).and(right).and(on).list();
    }
  }

  /** VALUES, a table function, PIVOT, a natural or lateral join and the like. */
  record Opaque(Span span, @Nullable String alias, List<String> columnAliases, List<Node> children)
      implements Relation {
    @Override
    public Optional<String> qualifier() {
      return Optional.ofNullable(alias);
    }
  }
}
