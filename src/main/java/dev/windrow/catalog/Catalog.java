package dev.windrow.catalog;

import dev.windrow.sql.Name;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What planning needs to know of an engine. Nothing here reads a table's rows. */
public interface Catalog {
  /** The name under which {@link #evaluate} offers its input. */
  String INPUT = "wr__input";

  Optional<CatalogEntry> lookUp(Name name);

  /**
   * The columns that a query returns, or nothing if the schemas it needs are not known.
   *
   * @throws EngineError if the query is known to be invalid
   */
  Optional<List<Column>> columnsOf(String query);

  /**
   * Runs a query of filters, projections and lateral views over rows in memory.
   *
   * @param query reads no table but {@link #INPUT}
   * @return its rows, each value cast to a string
   * @throws EngineError if the query is invalid or fails
   */
  List<List<@Nullable String>> evaluate(Rows input, String query);

  /** Whether the user has given this name, perhaps that of a built-in, to a function. */
  boolean isUserFunction(String name);
}
