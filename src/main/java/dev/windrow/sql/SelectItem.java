package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import java.util.Optional;

/** One output of a SELECT. Only a generator has more than one alias. */
public record SelectItem(Span span, Expr expression, List<String> aliases) implements Node {
  /** The name by which outer blocks know this output, if the user gave it one. */
  public Optional<String> name() {
    if (!aliases.isEmpty()) {
      return Optional.of(aliases.get(0));
    }
    return expression instanceof Expr.Column column
        ? Optional.of(column.parts().get(column.parts().size() - 1))
        : Optional.empty();
  }

  @Override
  public List<? extends Node> children() {
    return List.of(expression);
  }
}
