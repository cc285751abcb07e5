package dev.windrow.check;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Schema;
import dev.windrow.engine.Session;
import dev.windrow.sql.Name;
import java.util.Optional;

/** Where definitions and statistics come from besides the files. */
public interface Warehouse {
  Warehouse NONE = name -> Optional.empty();

  Optional<CatalogEntry> lookUp(Name name);

  /** The tables of a live session, with their statistics among their properties. */
  static Warehouse of(Session session) {
    return name ->
        session
            .lookUp(name)
            .map(
                entry ->
                    entry instanceof CatalogEntry.Table table
                        ? Schema.withProperties(table, session.statistics(table))
                        : entry);
  }
}
