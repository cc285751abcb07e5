package dev.windrow.engine;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One SQL session of an engine. Its methods throw {@link EngineError}. */
public interface Session extends Catalog {
  /** Executes a statement, and passes on its rows as {@code spark-sql} prints them. */
  void execute(String statement, Consumer<String> rows);

  String currentDatabase();

  Sources sources();

  /** What ANALYZE has recorded of a table, under the keys that Spark has in a metastore. */
  default Map<String, String> statistics(CatalogEntry.Table table) {
    return Map.of();
  }

  /** The files of a database, which is made on the first write. */
  Storage storage(String database);

  /** The user, the engine's version and every setting that may change a query's result. */
  String circumstances();

  /** What a function of the user's is made of. It changes when the function does. */
  String definition(String function);

  /** A setting under which SQL is not read as Windrow reads it, or results are not repeatable. */
  Optional<String> unsupportedSetting();

  /** What the engine has done since this was last called. */
  Usage takeUsage();
}
