package dev.windrow.catalog;

import dev.windrow.sql.Name;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a name in a FROM clause can stand for. Column names are lower case. */
public sealed interface CatalogEntry {
  Name name();

  /** All columns, in the order of {@code SELECT *}. */
  List<Column> columns();

  /**
   * A table.
   *
   * @param complete false if the table may have columns besides these, as when it has no DDL
   */
  record Table(
      Name name,
      List<Column> dataColumns,
      List<Column> partitionColumns,
      Map<String, String> properties,
      boolean complete)
      implements CatalogEntry {
    @Override
    public List<Column> columns() {
      return Stream.concat(dataColumns.stream(), partitionColumns.stream()).toList();
    }
  }

  /**
   * A view.
   *
   * @param query SQL that means the same as the view if its unqualified tables are looked up in
   *     {@code database}; null if there is none, as when the view keeps settings of its own
   * @param temporary whether temporary views are visible to the query
   */
  record View(
      Name name, List<Column> columns, @Nullable String query, Name database, boolean temporary)
      implements CatalogEntry {}
}
