package dev.windrow.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.sql.Name;
import dev.windrow.sql.Relation;
import dev.windrow.sql.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.catalog.TemporaryViewRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import scala.Option;

/** Looks up tables and views in a session's own catalog, once for each statement. */
final class SparkTables {
  private static final String SESSION_CATALOG = "spark_catalog";
  private static final String STATISTICS = "spark.sql.statistics.";

  private final SparkSession spark;
  private final Map<Name, Optional<CatalogEntry>> entries = new HashMap<>();
  private final Map<Name, CatalogTable> metadata = new HashMap<>();

  SparkTables(SparkSession spark) {
    this.spark = spark;
  }

  void forget() {
    entries.clear();
  }

  Optional<CatalogEntry> lookUp(Name name) {
    return entries.computeIfAbsent(name, this::find);
  }

  /** What the metastore said of a table when it was last looked up. */
  CatalogTable metadata(CatalogEntry.Table table) {
    return requireNonNull(metadata.get(table.name()));
  }

  Map<String, String> statistics(CatalogEntry.Table table) {
    Map<String, String> all = new HashMap<>();
    Scala.optional(metadata(table).stats())
        .ifPresent(
            stats -> {
              all.put(STATISTICS + "totalSize", stats.sizeInBytes().toString());
              Scala.optional(stats.rowCount())
                  .ifPresent(rows -> all.put(STATISTICS + "numRows", rows.toString()));
              Scala.map(stats.colStats())
                  .forEach(
                      (column, figures) ->
                          all.putAll(Scala.map(figures.toMap(STATISTICS + "colStats." + column))));
            });
    return all;
  }

  /** A cached table is read from memory, whatever has happened to its files since. */
  boolean isCached(Name name) {
    return !spark.sharedState().cacheManager().isEmpty() && spark.catalog().isCached(name.sql());
  }

  private Optional<CatalogEntry> find(Name name) {
    SessionCatalog catalog = spark.sessionState().catalog();
    Option<TemporaryViewRelation> temporary =
        catalog.getRawLocalOrGlobalTempView(Scala.toSeq(name.parts()));
    if (temporary.isDefined()) {
      return Optional.of(view(name, temporary.get().tableMeta(), true));
    }
    try {
      Optional<TableIdentifier> identifier = identifier(name.parts());
      if (identifier.isEmpty()) {
        return Optional.empty();
      }
      CatalogTable found = catalog.getTableMetadata(identifier.get());
      Name full = Name.of(found.database(), found.identifier().table());
      if (found.tableType().equals(CatalogTableType.VIEW())) {
        return Optional.of(view(full, found, false));
      }
      metadata.put(full, found);
      return Optional.of(
          new CatalogEntry.Table(
              full,
              Schemas.declared(found.dataSchema()),
              Schemas.declared(found.partitionSchema()),
              Scala.map(found.properties()),
              true));
    } catch (NoSuchNamespaceException | NoSuchTableException absent) {
      return Optional.empty();
    }
  }

  /** Nothing if the name belongs to a catalog other than the metastore's. */
  private Optional<TableIdentifier> identifier(List<String> parts) {
    CatalogManager catalogs = spark.sessionState().catalogManager();
    List<String> local =
        parts.size() == 3 && parts.get(0).equals(SESSION_CATALOG) ? parts.subList(1, 3) : parts;
    boolean isForeign =
        !catalogs.currentCatalog().name().equals(SESSION_CATALOG)
            || local.size() > 2
            || (local.size() == 2 && catalogs.isCatalogRegistered(local.get(0)));
    if (isForeign) {
      return Optional.empty();
    }
    Option<String> database = local.size() == 2 ? Option.apply(local.get(0)) : Option.empty();
    return Optional.of(new TableIdentifier(local.get(local.size() - 1), database));
  }

  private CatalogEntry view(Name name, CatalogTable view, boolean temporary) {
    List<String> home = Scala.list(view.viewCatalogAndNamespace());
    boolean standsForItsText =
        view.viewText().isDefined()
            && home.size() == 2
            && home.get(0).equals(SESSION_CATALOG)
            && view.viewReferredTempFunctionNames().isEmpty()
            && view.viewReferredTempVariableNames().isEmpty()
            && Settings.agree(Scala.map(view.viewSQLConfigs()), spark.sessionState().conf())
            && !isCached(name)
            && (!temporary || seesSameTemporaryViews(view))
            && hasItsFirstColumns(name, view);
    return new CatalogEntry.View(
        name,
        Schemas.declared(view.schema()),
        standsForItsText ? view.viewText().get() : null,
        new Name(home.stream().skip(1).toList()),
        temporary);
  }

  /** A temporary view made later under the name of one of its tables is hidden from this one. */
  private boolean seesSameTemporaryViews(CatalogTable view) {
    Set<String> referred =
        Scala.list(view.viewReferredTempViewNames()).stream()
            .map(parts -> parts.mkString(".").toLowerCase(Locale.ROOT))
            .collect(toSet());
    return SqlParser.query(view.viewText().get())
        .walk(Relation.Table.class)
        .map(Relation.Table::name)
        .filter(table -> spark.sessionState().catalog().isTempView(Scala.toSeq(table.parts())))
        .allMatch(table -> referred.contains(table.toString()));
  }

  /** Once its tables have been altered, a view picks and casts columns to keep its old schema. */
  private boolean hasItsFirstColumns(Name name, CatalogTable view) {
    LogicalPlan plan = spark.table(name.sql()).queryExecution().analyzed();
    while (!(plan instanceof View) && plan.children().size() == 1) {
      plan = plan.children().head();
    }
    if (!(plan instanceof View resolved) || resolved.child().children().size() != 1) {
      return false;
    }
    List<Column> now = Schemas.columns(resolved.child().children().head().schema());
    List<Column> shown = Schemas.columns(resolved.schema());
    return Column.names(now).equals(Scala.list(view.viewQueryColumnNames()))
        && now.stream()
            .map(Column::type)
            .toList()
            .equals(shown.stream().map(Column::type).toList());
  }
}
