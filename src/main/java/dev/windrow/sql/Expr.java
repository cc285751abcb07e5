package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression. Its span leaves out the parentheses around it. */
public sealed interface Expr extends Node {
  /** The expressions directly inside this one. A subquery has none. */
  default List<Expr> operands() {
    return List.of();
  }

  @Override
  default List<? extends Node> children() {
    return operands();
  }

  /** This expression and all inside it, down to but not into subqueries. */
  default Stream<Expr> subexpressions() {
    List<Expr> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).operands());
    }
    return all.stream();
  }

  /** The tests that AND joins here, or this expression alone. */
  default List<Expr> conjuncts() {
    return this instanceof Operator and && and.symbol.equals("and")
        ? and.operands.stream().flatMap(operand -> operand.conjuncts().stream()).toList()
        : List.of(this);
  }

  /** A dotted reference: an optional qualifier, a column, then any fields of a struct. */
  record Column(Span span, List<String> parts) implements Expr {}

  /** A constant. The value of a string or typed literal is the text between its quotes. */
  record Literal(Span span, Kind kind, String value) implements Expr {
    /** {@code TYPED} is a literal such as {@code DATE '2024-03-01'}. */
    public enum Kind {
      NULL,
      BOOLEAN,
      NUMBER,
      STRING,
      TYPED,
      INTERVAL,
      PARAMETER
    }
  }

  /** {@code *}, {@code t.*} or {@code * EXCEPT (a)}. */
  record Star(Span span, List<String> qualifier, boolean hasExceptions) implements Expr {}

  /** A function call, or a keyword that acts as one, such as {@code current_date}. */
  record Call(
      Span span,
      String name,
      List<Expr> arguments,
      boolean distinct,
      @Nullable Expr filter,
      List<SortKey> withinGroup,
      boolean hasNullsOption,
      @Nullable Over over)
      implements Expr {
    @Override
    public List<Expr> operands() {
      return new Parts<Expr>()
          .and(arguments)
          .and(SortKey.expressions(withinGroup))
          .and(filter)
          .and(over == null ? List.of() : over.expressions())
          .list();
    }
  }

  /**
   * An operator, or syntax that acts as one. Symbols are lower case: {@code and} and {@code or}
   * (with any number of operands), {@code not}, {@code exists}, {@code =}, {@code <>}, {@code <=>},
   * {@code <} and the like, {@code +} and the like, {@code between}, {@code in}, {@code like},
   * {@code is null} and their negations ({@code not in}, {@code is not null}), {@code .} for a
   * field, {@code []}, {@code row}, {@code struct}, and {@code other} for all the rest.
   */
  record Operator(Span span, String symbol, List<Expr> operands) implements Expr {}

  /** {@code CAST}, {@code TRY_CAST} or {@code ::}. The type is lower case and has no spaces. */
  record Cast(Span span, Expr operand, String type) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }
  }

  /** {@code CASE}. With a subject, each branch's test is a value to compare it with. */
  record Case(Span span, @Nullable Expr subject, List<When> branches, @Nullable Expr otherwise)
      implements Expr {
    /** One {@code WHEN test THEN result}. */
    public record When(Expr test, Expr result) {}

    @Override
    public List<Expr> operands() {
      Parts<Expr> parts = new Parts<Expr>().and(subject);
      branches.forEach(branch -> parts.and(branch.test).and(branch.result));
      return parts.and(otherwise).list();
    }
  }

  /** {@code x -> body}. */
  record Lambda(Span span, Expr body) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(body);
    }
  }

  /** A use of a lambda's parameter. */
  record LambdaVariable(Span span) implements Expr {}

  /** A query inside an expression: alone, or as the last operand of IN or EXISTS. */
  record Subquery(Span span, Query query) implements Expr {
    @Override
    public List<? extends Node> children() {
      return List.of(query);
    }
  }
}
