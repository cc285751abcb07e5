package dev.windrow.rules.aggregates;

import dev.windrow.sql.Expr;
import java.util.List;
import java.util.stream.Stream;

/** The values that a conditional expression chooses among. */
final class Outcomes {
  private Outcomes() {}

  /** The results of IF and CASE, however nested, without NULL; or the expression itself. */
  static List<Expr> of(Expr expression) {
    Stream<Expr> results;
    if (expression instanceof Expr.Case choice) {
      results =
          Stream.concat(
              choice.branches().stream().map(Expr.Case.When::result),
              Stream.ofNullable(choice.otherwise()));
    } else if (expression instanceof Expr.Call call
        && call.name().equals("if")
        && call.arguments().size() == 3) {
      results = call.arguments().stream().skip(1);
    } else {
      return isNull(expression) ? List.of() : List.of(expression);
    }
    return results.flatMap(result -> of(result).stream()).toList();
  }

  static boolean isNull(Expr expression) {
    return expression instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NULL;
  }
}
