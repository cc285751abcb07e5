package dev.windrow.window;

import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One conjunct of a WHERE or ON clause on a scan's path.
 *
 * @param where the clause, if it is a WHERE
 * @param dropsSourceRows whether the result is the same without the rows of the table that fail it
 */
record Filter(
    Site site, Expr test, Select.@Nullable Condition where, Role role, boolean dropsSourceRows) {
  enum Role {
    /** Picks partitions, and is true for every row of those. */
    WINDOW,
    /** Picks days, but must still be applied to their rows, as for each exploded day count. */
    GATE,
    /** Goes to the day part. */
    ROW,
    /** Stays where it is. */
    REST
  }

  /** The filters of the first levels of a path. */
  static List<Filter> on(Lineage lineage, int levels) {
    List<Filter> filters = new ArrayList<>();
    for (int depth = 0; depth < levels; depth++) {
      Site body = lineage.body(depth);
      Level level = body.level();
      boolean isAboveConsumer = depth >= lineage.scan().path().size();
      for (Relation.Join join : level.joins()) {
        Site site = Site.on(depth, level, join);
        boolean removesRows = !level.isPreservedBy(join) && !lineage.isPadded(site);
        for (Expr test : join.on() == null ? List.<Expr>of() : join.on().conjuncts()) {
          Role role = removesRows ? role(lineage.of(site, test), !isAboveConsumer) : Role.REST;
          filters.add(new Filter(site, test, null, role, removesRows && !isAboveConsumer));
        }
      }
      Select.Condition where = level.select().where();
      if (where != null && !level.endsInJoin()) {
        boolean movable = !isAboveConsumer && !lineage.isPadded(body);
        for (Expr test : where.test().conjuncts()) {
          filters.add(
              new Filter(body, test, where, role(lineage.of(body, test), movable), movable));
        }
      }
    }
    return filters;
  }

  boolean leavesRest() {
    return role == Role.WINDOW || role == Role.ROW;
  }

  /** After an outer join, a test is per day only if it also rejects the padded rows. */
  private static Role role(Dependence dependence, boolean movable) {
    if (movable && dependence.isPerPartition()) {
      return Role.WINDOW;
    } else if (dependence.isPerDay()) {
      return Role.GATE;
    }
    return movable && dependence.isStable() && dependence.readsTable() ? Role.ROW : Role.REST;
  }
}
