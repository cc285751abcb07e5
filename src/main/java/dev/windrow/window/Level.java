package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Scope;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One block on the way up from a scan.
 *
 * @param leaf the relation of the block by which the scan's rows arrive
 * @param joins the joins that those rows then pass, innermost first
 */
record Level(Block block, Relation leaf, List<Relation.Join> joins) {
  static Level of(Block block, Relation leaf) {
    List<Relation.Join> joins = new ArrayList<>();
    Relation next = block.select().from();
    while (next instanceof Relation.Join join) {
      boolean onLeft = join.left().span().contains(leaf.span());
      if (!onLeft && isExistenceTest(join)) {
        joins.clear();
      }
      joins.add(0, join);
      next = onLeft ? join.left() : join.right();
    }
    return new Level(block, leaf, joins);
  }

  Select select() {
    return block.select();
  }

  /** Whether the rows go no further than the right side of a semi or anti join. */
  boolean endsInJoin() {
    return joins.stream().anyMatch(join -> isExistenceTest(join) && !isOnLeft(join));
  }

  /** Whether the join adds rows in which the leaf's columns are all NULL. */
  boolean isPaddedBy(Relation.Join join) {
    return join.type() == Relation.Join.Type.FULL
        || join.type() == (isOnLeft(join) ? Relation.Join.Type.RIGHT : Relation.Join.Type.LEFT);
  }

  /** Whether the join returns rows of the leaf that fail its ON clause. */
  boolean isPreservedBy(Relation.Join join) {
    return switch (join.type()) {
      case FULL -> true;
      case LEFT, ANTI -> isOnLeft(join);
      case RIGHT -> !isOnLeft(join);
      case INNER, CROSS, SEMI -> false;
    };
  }

  boolean isPadded() {
    return joins.stream().anyMatch(this::isPaddedBy);
  }

  boolean hasStarOverLeaf() {
    return select().items().stream()
        .anyMatch(item -> item.expression() instanceof Expr.Star star && Scope.covers(star, leaf));
  }

  /** The level above, if this block's rows reach one under their own names. */
  Optional<Level> above() {
    Block.Parent parent = block.parent();
    return parent == null || endsInJoin() || !parent.relation().columnAliases().isEmpty()
        ? Optional.empty()
        : Optional.of(of(parent.block(), parent.relation()));
  }

  private boolean isOnLeft(Relation.Join join) {
    return join.left().span().contains(leaf.span());
  }

  private static boolean isExistenceTest(Relation.Join join) {
    return join.type() == Relation.Join.Type.SEMI || join.type() == Relation.Join.Type.ANTI;
  }
}
