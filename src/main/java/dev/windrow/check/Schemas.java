package dev.windrow.check;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Catalyst;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.OfflineCatalog;
import dev.windrow.catalog.Schema;
import dev.windrow.sql.Name;
import dev.windrow.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers what files say about tables, and gives each statement its catalog. */
final class Schemas {
  private final Schema shared = new Schema();
  private final Catalyst catalyst;

  Schemas(List<ParsedFile> files, Catalyst catalyst, Warehouse warehouse) {
    this.catalyst = catalyst;
    for (ParsedFile file : files) {
      for (ParsedFile.Entry entry : file.entries()) {
        entry.facts().forEach(fact -> shared.add(fact, entry.database()));
        view(entry).filter(view -> !view.temporary()).ifPresent(shared::define);
      }
    }
    Set<Name> asked = new HashSet<>();
    for (ParsedFile file : files) {
      for (ParsedFile.Entry entry : file.entries()) {
        entry
            .tables()
            .filter(name -> asked.add(Schema.qualified(name, entry.database())))
            .forEach(
                name ->
                    warehouse
                        .lookUp(Schema.qualified(name, entry.database()))
                        .ifPresent(found -> shared.replace(name, entry.database(), found)));
      }
    }
    shared.finish();
  }

  /** The catalog for each statement of a file. */
  Function<ParsedFile.Entry, Catalog> in(ParsedFile file) {
    Schema local = new Schema();
    for (ParsedFile.Entry entry : file.entries()) {
      entry.facts().forEach(fact -> local.add(fact, Name.of()));
      view(entry).filter(CatalogEntry.View::temporary).ifPresent(local::define);
    }
    local.finish();
    return entry -> new OfflineCatalog(local, shared, entry.database(), catalyst);
  }

  /** The tables that a file reads, and whose columns are not all known. */
  Stream<Name> withoutDdl(ParsedFile file) {
    Function<ParsedFile.Entry, Catalog> catalogs = in(file);
    return file.entries().stream()
        .flatMap(entry -> entry.tables().filter(name -> !isDefined(name, catalogs.apply(entry))));
  }

  private static boolean isDefined(Name name, Catalog catalog) {
    return catalog
        .lookUp(name)
        .filter(entry -> !(entry instanceof CatalogEntry.Table table) || table.complete())
        .isPresent();
  }

  private static Optional<CatalogEntry.View> view(ParsedFile.Entry entry) {
    if (!(entry.parsed().model() instanceof Statement.CreateView view)) {
      return Optional.empty();
    }
    return Optional.of(
        new CatalogEntry.View(
            view.temporary() ? view.view() : Schema.qualified(view.view(), entry.database()),
            view.columns().stream().map(name -> new Column(name, "")).toList(),
            view.query().span().of(entry.parsed().sql()),
            entry.database(),
            view.temporary()));
  }
}
