package dev.windrow.check;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.engine.Session;
import dev.windrow.sql.Name;
import java.util.Optional;

/** Where definitions and statistics come from besides the files. */
public interface Warehouse {
  Warehouse NONE = name -> Optional.empty();

  Optional<CatalogEntry> lookUp(Name name);

  static Warehouse of(Session session) {
    return session::lookUp;
  }
}
