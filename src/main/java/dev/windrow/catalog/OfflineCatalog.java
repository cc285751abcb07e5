package dev.windrow.catalog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.windrow.script.Edits;
import dev.windrow.script.JobStatement;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Name;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.SqlText;
import dev.windrow.sql.SyntaxError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The catalog of one place in a file, made from DDL alone.
 *
 * @param local what only this file knows: temporary views, and tables that a variable names
 * @param shared the tables of all files
 * @param database the one in use, or an empty name
 */
public record OfflineCatalog(Schema local, Schema shared, Name database, Catalyst catalyst)
    implements Catalog {
  @Override
  public Optional<CatalogEntry> lookUp(Name name) {
    Optional<CatalogEntry> own = local.find(name, Name.of());
    boolean isTemporary = own.orElse(null) instanceof CatalogEntry.View;
    return JobStatement.isVariable(name.last()) || (isTemporary && name.parts().size() == 1)
        ? own
        : shared.find(name, database);
  }

  /** DDL may be out of date and UDFs are not loaded, so a query is never known to be invalid. */
  @Override
  public Optional<List<Column>> columnsOf(String query) {
    try {
      return withEmptyTables(query).map(catalyst::columnsOf);
    } catch (EngineError | SyntaxError unknown) {
      return Optional.empty();
    }
  }

  @Override
  public List<List<@Nullable String>> evaluate(Rows input, String query) {
    return catalyst.evaluate(input, query);
  }

  @Override
  public boolean isUserFunction(String name) {
    return shared.hasFunction(name) || local.hasFunction(name);
  }

  /** The query with a row of typed NULLs for each table, if all their columns are known. */
  private Optional<String> withEmptyTables(String sql) {
    Query query = SqlParser.query(sql);
    Set<Name> ctes = query.walk(Cte.class).map(cte -> Name.of(cte.name())).collect(toSet());
    Edits edits = new Edits();
    for (Relation.Table read : query.walk(Relation.Table.class).toList()) {
      if (ctes.contains(read.name())) {
        continue;
      }
      if (!(lookUp(read.name()).orElse(null) instanceof CatalogEntry.Table table)
          || !table.complete()) {
        return Optional.empty();
      }
      String row =
          table.columns().stream()
              .map(column -> SqlText.cast("NULL", column.type()) + " AS " + column.sql())
              .collect(joining(", ", "(SELECT ", ") "));
      edits.replace(
          read.nameSpan(), read.alias() == null ? row + SqlText.name(read.name().last()) : row);
    }
    return Optional.of(edits.apply(sql));
  }
}
