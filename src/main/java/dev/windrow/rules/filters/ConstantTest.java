package dev.windrow.rules.filters;

import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A test of one column against constants, which is never true of NULL. */
record ConstantTest(Expr test, Expr.Column column) {
  private static final Set<String> COMPARISONS =
      Set.of("=", "<", "<=", ">", ">=", "<>", "between", "in", "like");

  static Stream<ConstantTest> among(List<Expr> tests) {
    return tests.stream().flatMap(test -> of(test).stream());
  }

  static Optional<ConstantTest> of(Expr test) {
    if (!(test instanceof Expr.Operator operator) || !COMPARISONS.contains(operator.symbol())) {
      return Optional.empty();
    }
    List<Expr> varying =
        test.operands().stream().filter(operand -> !Site.isConstant(operand)).toList();
    // 1 IN (k, 1) holds where k is NULL.
    boolean isSubject =
        varying.size() == 1
            && (test.operands().size() == 2 || varying.get(0).equals(test.operands().get(0)));
    return isSubject && varying.get(0) instanceof Expr.Column column
        ? Optional.of(new ConstantTest(test, column))
        : Optional.empty();
  }

  /** The same test, of another column. */
  Snippet appliedTo(Snippet other) {
    return Snippet.copy(new Span(test.span().start(), column.span().start()))
        .then(other)
        .then(Snippet.copy(new Span(column.span().end(), test.span().end())));
  }
}
