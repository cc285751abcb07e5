package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;

/**
 * A GROUP BY clause. The span includes its keywords.
 *
 * @param expressions every expression in the clause, as often as it is written
 * @param sets the sets of GROUPING SETS, or the elements of ROLLUP and CUBE
 */
public record GroupBy(Span span, Kind kind, List<Expr> expressions, List<List<Expr>> sets) {
  /** {@code MIXED} is any combination, such as {@code GROUP BY a, ROLLUP(b, c)}. */
  public enum Kind {
    PLAIN,
    ROLLUP,
    CUBE,
    SETS,
    MIXED
  }
}
