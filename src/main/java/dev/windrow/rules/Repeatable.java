package dev.windrow.rules;

import dev.windrow.sql.Functions;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Relation;

/** Tells the queries that give the same rows each time from those that sample or draw lots. */
public final class Repeatable {
  private Repeatable() {}

  public static boolean is(Node query) {
    return Functions.areAllKnown(query) && query.walk().noneMatch(Repeatable::picksRows);
  }

  private static boolean picksRows(Node node) {
    return (node instanceof Query query && query.limited())
        || (node instanceof Relation.Table table && !table.plain())
        || node instanceof Relation.Opaque
        || node instanceof QueryBody.Opaque;
  }
}
