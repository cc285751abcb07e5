package dev.windrow.catalog;

import dev.windrow.sql.SqlText;
import java.util.List;

/**
 * A named, typed column.
 *
 * @param type as Spark spells it, such as {@code bigint} or {@code decimal(16,2)}; empty if unknown
 */
public record Column(String name, String type) {
  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  public String sql() {
    return SqlText.name(name);
  }
}
