package dev.windrow.rules.windows;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Schema;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.window.Layout;
import java.util.List;

/**
 * Sieves out the reads that name their day, as most do. No window rule has anything to say of them,
 * so they need no splitter and no Catalyst.
 */
final class PinnedDays {
  private static final int MAX_DAYS = 2;

  private final Relation leaf;
  private final List<Column> dayColumns;

  private PinnedDays(Relation leaf, CatalogEntry.Table table) {
    this.leaf = leaf;
    this.dayColumns = Layout.of(table, List.of()).dayColumns();
  }

  /** Whether a block reads one or two days of a table, which it spells beyond suspicion. */
  static boolean in(Block block, Relation leaf, CatalogEntry.Table table) {
    Select.Condition where = block.select().where();
    return where != null
        && Retention.of(table).isEmpty()
        && new PinnedDays(leaf, table).arePinnedBy(where.test(), table);
  }

  private boolean arePinnedBy(Expr filter, CatalogEntry.Table table) {
    List<Expr> tests =
        filter.conjuncts().stream()
            .filter(test -> test.subexpressions().anyMatch(this::isDay))
            .toList();
    if (tests.isEmpty() || !tests.stream().allMatch(this::namesDays)) {
      return false;
    }
    List<Expr> parts = tests.stream().flatMap(Expr::subexpressions).toList();
    boolean hasCompactDay = parts.stream().anyMatch(WindowCalendar::isCompactDay);
    boolean computes =
        parts.stream()
            .anyMatch(
                part ->
                    part instanceof Expr.Call
                        || part instanceof Expr.Cast
                        || (part instanceof Expr.Literal literal
                            && literal.kind() == Expr.Literal.Kind.TYPED));
    if (!computes) {
      return !(hasCompactDay && dayColumns.get(0).type().equals("date"));
    }
    return tests.size() >= dayColumns.size()
        && !hasCompactDay
        && !table.properties().containsKey(Schema.COMPACT_DAYS);
  }

  private boolean namesDays(Expr test) {
    if (!(test instanceof Expr.Operator operator)) {
      return false;
    }
    List<Expr> operands = operator.operands();
    return switch (operator.symbol()) {
      case "=", "in" ->
          isDay(operands.get(0))
              && operands.size() <= 1 + MAX_DAYS
              && operands.stream()
                  .skip(1)
                  .allMatch(value -> value.walk(Expr.Column.class).findAny().isEmpty());
      case "or" -> operands.size() <= MAX_DAYS && operands.stream().allMatch(this::namesDays);
      case "and" -> operands.stream().anyMatch(this::namesDays);
      default -> false;
    };
  }

  private boolean isDay(Expr expression) {
    return expression instanceof Expr.Column column
        && Column.names(dayColumns).contains(column.parts().get(column.parts().size() - 1))
        && (column.parts().size() == 1 || column.parts().contains(leaf.qualifier().orElse("")));
  }
}
