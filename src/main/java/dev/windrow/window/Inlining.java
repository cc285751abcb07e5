package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.script.Span;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Name;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.SqlText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces references to CTEs and views by their text, where that leads to a partitioned table. */
final class Inlining {
  private final String text;
  private final Catalog catalog;
  private final Map<Span, Boolean> leadsToPartitions = new HashMap<>();

  Inlining(String text, Catalog catalog) {
    this.text = text;
    this.catalog = catalog;
  }

  /** One step: what is spelled out here may refer to more. */
  Edits in(List<Block> blocks) {
    Map<Name, Long> references =
        blocks.stream()
            .flatMap(block -> block.leaves().stream())
            .flatMap(
                leaf ->
                    leaf instanceof Relation.Table table ? Stream.of(table.name()) : Stream.empty())
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    Edits edits = new Edits();
    for (Block block : blocks) {
      for (Relation leaf : block.leaves()) {
        if (leaf instanceof Relation.Table table
            && table.plain()
            && table.columnAliases().isEmpty()) {
          Scope scope = block.scope();
          Optional<Scope.Definition> cte = scope.cte(table.name());
          Optional<String> query =
              cte.isPresent()
                  ? ofCte(cte.get(), scope, references.getOrDefault(table.name(), 0L) > 1)
                  : catalog.lookUp(table.name()).flatMap(entry -> ofView(entry, scope));
          String alias = SqlText.name(table.qualifier().orElseThrow());
          if (query.isPresent()) {
            Span written = cte.map(found -> found.cte().query().span()).orElse(table.span());
            edits.insert(table.span().start(), "(").insert(table.span().end(), "\n) " + alias);
            if (written.of(text).equals(query.get())) {
              edits.copy(table.span(), written, text);
            } else {
              edits.replace(table.span(), query.get());
            }
          }
        }
      }
    }
    return edits;
  }

  private Optional<String> ofCte(Scope.Definition definition, Scope use, boolean isShared) {
    Cte cte = definition.cte();
    boolean standsAlone =
        cte.query().body() instanceof Select select && select.groupBy() != null && isShared;
    // Spark evaluates a CTE that draws random values once for all its references.
    if (cte.recursive()
        || standsAlone
        || (isShared && !Functions.areAllKnown(cte))
        || !readsPartitions(cte.query(), definition.scope())) {
      return Optional.empty();
    }
    Edits qualified = new Edits();
    for (Relation.Table table : outsideTables(cte.query())) {
      Optional<Scope.Definition> there = definition.scope().cte(table.name());
      if (!there
              .map(found -> found.cte().span())
              .equals(use.cte(table.name()).map(found -> found.cte().span()))
          && (there.isPresent() || !qualify(table, table.name(), qualified))) {
        return Optional.empty();
      }
    }
    return cte.columns().isEmpty()
        ? Optional.of(qualified.apply(text, cte.query().span()))
        : Renaming.of(text, cte.query(), definition.scope(), qualified, cte.columns(), List.of());
  }

  private Optional<String> ofView(CatalogEntry entry, Scope use) {
    if (!(entry instanceof CatalogEntry.View view) || view.query() == null) {
      return Optional.empty();
    }
    Optional<String> resolved = qualified(view, view.query(), use);
    if (resolved.isEmpty()) {
      return resolved;
    }
    Query query = SqlParser.query(resolved.get());
    Scope scope = new Scope(catalog);
    if (!Functions.areAllKnown(query)
        || !new Inlining(resolved.get(), catalog).readsPartitions(query, scope)) {
      return Optional.empty();
    }
    List<String> names = Column.names(view.columns());
    return names.isEmpty() || scope.outputs(query).names().equals(names)
        ? resolved
        : Renaming.of(resolved.get(), query, scope, new Edits(), names, List.of());
  }

  /** A view's text, with its tables named so that they mean the same anywhere. */
  private Optional<String> qualified(CatalogEntry.View view, String sql, Scope use) {
    Edits qualified = new Edits();
    for (Relation.Table table : outsideTables(SqlParser.query(sql))) {
      Name name = table.name();
      boolean isTemporary =
          view.temporary()
              && catalog.lookUp(name).orElse(null) instanceof CatalogEntry.View inner
              && inner.temporary();
      if (isTemporary
          ? use.cte(name).isPresent()
          : !qualify(table, inDatabase(name, view.database()), qualified)) {
        return Optional.empty();
      }
    }
    return Optional.of(qualified.apply(sql));
  }

  private static Name inDatabase(Name name, Name database) {
    return name.parts().size() > 1
        ? name
        : new Name(Stream.concat(database.parts().stream(), name.parts().stream()).toList());
  }

  private boolean qualify(Relation.Table table, Name meant, Edits edits) {
    Optional<Name> full =
        catalog.lookUp(meant).map(CatalogEntry::name).filter(name -> name.parts().size() > 1);
    full.ifPresent(name -> edits.replace(table.nameSpan(), name.sql()));
    return full.isPresent();
  }

  /** The tables of a query that are not its own CTEs. */
  private static List<Relation.Table> outsideTables(Query query) {
    List<Query> parts = query.walk(Query.class).toList();
    return query
        .walk(Relation.Table.class)
        .filter(table -> parts.stream().noneMatch(part -> defines(part, table)))
        .toList();
  }

  private static boolean defines(Query query, Relation.Table table) {
    return query.span().contains(table.span())
        && query.ctes().stream()
            .filter(cte -> cte.recursive() || cte.span().end() <= table.span().start())
            .anyMatch(cte -> table.name().equals(Name.of(cte.name())));
  }

  /** Another view counts, since it takes a later step to look inside. */
  private boolean readsPartitions(Query query, Scope scope) {
    Boolean known = leadsToPartitions.get(query.span());
    if (known == null) {
      known = outsideTables(query).stream().anyMatch(table -> readsPartitions(table.name(), scope));
      leadsToPartitions.put(query.span(), known);
    }
    return known;
  }

  private boolean readsPartitions(Name name, Scope scope) {
    Optional<Scope.Definition> cte = scope.cte(name);
    if (cte.isPresent()) {
      return readsPartitions(cte.get().cte().query(), cte.get().scope());
    }
    return catalog
        .lookUp(name)
        .filter(
            entry ->
                !(entry instanceof CatalogEntry.Table table && table.partitionColumns().isEmpty()))
        .isPresent();
  }
}
