package dev.windrow.rules;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Dialect;
import dev.windrow.sql.Name;
import dev.windrow.sql.Statement;
import java.util.List;
import java.util.Map;

/**
 * All that a rule may know of one statement.
 *
 * @param script the readable statements of the same file in order, this one among them
 */
public record RuleContext(
    ParsedStatement statement,
    List<ParsedStatement> script,
    Repository repository,
    Catalog catalog,
    Dialect dialect) {

  public String sql() {
    return statement.sql();
  }

  public Statement model() {
    return statement.model();
  }

  /** The context of another statement of the same script. */
  public RuleContext at(ParsedStatement other) {
    return new RuleContext(other, script, repository, catalog, dialect);
  }

  /** Empty statistics if the name is not that of a known table. */
  public TableStatistics statistics(Name table) {
    return new TableStatistics(
        catalog.lookUp(table).orElse(null) instanceof CatalogEntry.Table known
            ? known.properties()
            : Map.of());
  }
}
