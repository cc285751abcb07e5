package dev.windrow.window;

import dev.windrow.catalog.Scope;
import dev.windrow.sql.Expr;
import dev.windrow.sql.LateralView;
import dev.windrow.sql.Node;
import dev.windrow.sql.Relation;
import java.util.List;
import java.util.Optional;

/**
 * A clause on a scan's path, in which expressions are evaluated.
 *
 * @param depth the index of its level
 * @param owners what a column can belong to here
 * @param padded whether a join of this level has by now added rows without a row of the scan
 */
record Site(int depth, Level level, List<Node> owners, boolean padded) {
  /** The WHERE clause and all that follows it. */
  static Site body(int depth, Level level) {
    return new Site(depth, level, Scope.owners(level.select()), level.isPadded());
  }

  static Site on(int depth, Level level, Relation.Join join) {
    boolean padded =
        level.joins().stream().takeWhile(inner -> !inner.equals(join)).anyMatch(level::isPaddedBy);
    return new Site(depth, level, List.of(join.left(), join.right()), padded);
  }

  /** The arguments of a lateral view, which see only what stands before it. */
  static Site before(int depth, Level level, LateralView view) {
    List<Node> earlier =
        Scope.owners(level.select()).stream()
            .takeWhile(owner -> !owner.span().equals(view.span()))
            .toList();
    return new Site(depth, level, earlier, level.isPadded());
  }

  Optional<Scope.Reference> resolve(Expr.Column column) {
    return level.block().scope().resolve(owners, column);
  }
}
