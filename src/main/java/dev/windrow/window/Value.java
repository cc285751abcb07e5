package dev.windrow.window;

import dev.windrow.sql.Expr;
import dev.windrow.sql.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The argument of an aggregate, taken apart at its conditions. */
sealed interface Value {
  /** SQL with a {@code %s} for each part. */
  record Formula(String template, List<Expr> parts) implements Value {
    static final Formula NULL = new Formula("NULL", List.of());
    static final Formula ONE = new Formula("1", List.of());

    static Formula of(Expr expression) {
      return new Formula("%s", List.of(expression));
    }

    /** This formula as the argument of another. */
    Formula inside(String outer) {
      return equals(NULL) ? this : new Formula(outer.replace("%s", template), parts);
    }

    String sql(Function<Expr, String> part) {
      return template.formatted(parts.stream().map(part).toArray());
    }
  }

  /** One value where all the tests are true, and another where they are not. */
  record Choice(List<Formula> tests, Value then, Value otherwise) implements Value {}

  /**
   * Takes an expression apart. Each branch is cast as the engine would cast it.
   *
   * @param wrapper a template to apply to each branch
   */
  static Value of(Expr expression, String wrapper, Probe types) {
    return of(expression, types.type(expression), wrapper, types);
  }

  static Value where(Expr condition, Value then, Value otherwise) {
    return new Choice(condition.conjuncts().stream().map(Formula::of).toList(), then, otherwise);
  }

  /** The expression, the results of its branches, and theirs. */
  static Stream<Expr> withBranches(Expr expression) {
    Stream<Expr> results =
        asCase(expression).stream()
            .flatMap(
                choice ->
                    Stream.concat(
                        choice.branches().stream().map(Expr.Case.When::result),
                        Stream.ofNullable(choice.otherwise())));
    return Stream.concat(Stream.of(expression), results.flatMap(Value::withBranches));
  }

  default Stream<Formula> formulas() {
    return this instanceof Choice choice
        ? Stream.of(choice.tests.stream(), choice.then.formulas(), choice.otherwise.formulas())
            .flatMap(Function.identity())
        : Stream.of((Formula) this);
  }

  default String text(Function<Expr, String> part) {
    return this instanceof Choice choice
        ? "IF(%s, %s, %s)"
            .formatted(all(choice.tests, part), choice.then.text(part), choice.otherwise.text(part))
        : ((Formula) this).sql(part);
  }

  static String all(List<Formula> tests, Function<Expr, String> part) {
    return tests.size() == 1
        ? tests.get(0).sql(part)
        : Window.all(tests.stream().map(test -> test.sql(part)));
  }

  private static Value of(@Nullable Expr expression, String type, String wrapper, Probe types) {
    if (expression == null
        || (expression instanceof Expr.Literal literal
            && literal.kind() == Expr.Literal.Kind.NULL)) {
      return Formula.NULL;
    } else if (!types.type(expression).equals(type)) {
      return Formula.of(expression)
          .inside(SqlText.cast("%s", type.replace("%", "%%")))
          .inside(wrapper);
    }
    Expr.Case choice = asCase(expression).orElse(null);
    if (choice == null) {
      return Formula.of(expression).inside(wrapper);
    }
    Value value = of(choice.otherwise(), type, wrapper, types);
    for (int i = choice.branches().size() - 1; i >= 0; i--) {
      Expr.Case.When branch = choice.branches().get(i);
      Value then = of(branch.result(), type, wrapper, types);
      value =
          choice.subject() == null
              ? where(branch.test(), then, value)
              : new Choice(
                  List.of(new Formula("(%s) = (%s)", List.of(choice.subject(), branch.test()))),
                  then,
                  value);
    }
    return value;
  }

  private static Optional<Expr.Case> asCase(Expr expression) {
    if (expression instanceof Expr.Call call
        && call.name().equals("if")
        && call.arguments().size() == 3) {
      List<Expr> parts = call.arguments();
      return Optional.of(
          new Expr.Case(
              call.span(),
              null,
              List.of(new Expr.Case.When(parts.get(0), parts.get(1))),
              parts.get(2)));
    }
    return expression instanceof Expr.Case choice ? Optional.of(choice) : Optional.empty();
  }
}
