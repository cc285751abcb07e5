package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;

/** {@code LATERAL VIEW [OUTER] generator(arguments) alias AS columns}. */
public record LateralView(
    Span span,
    boolean outer,
    String generator,
    List<Expr> arguments,
    String alias,
    List<String> columns)
    implements Node {
  @Override
  public List<? extends Node> children() {
    return arguments;
  }
}
