package dev.windrow.rules;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Catalyst;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Dialect;
import dev.windrow.catalog.OfflineCatalog;
import dev.windrow.catalog.Schema;
import dev.windrow.sql.Name;
import dev.windrow.sql.SqlText;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of the fixtures: a few awkward rows each, and the statistics of far larger ones. */
final class SampleTables {
  private record Sample(String name, String columns, String statistics, String rows) {}

  private static final String CLICKS =
      """
      (1, 'app', 'shoes', 1, 9, 1.25, '2024-03-01'), (1, 'app', 'shoes', 1, 9, 1.25, '2024-03-01'),
      (1, 'web', 'red shoes', 2, 2, 3.50, '2024-02-29'), (2, 'app', 'Shoes', NULL, 6, NULL, '2024-02-29'),
      (2, NULL, NULL, 2, NULL, 99999999.99, '2024-03-01'), (NULL, 'web', 'all', 3, 7, 3.50, '2024-03-01'),
      (NULL, NULL, 'shoes', 9, 1, 0.00, '2024-02-29'), (3, 'kiosk', NULL, 1, NULL, NULL, '2024-02-29'),
      (4, 'app', '', 3, -3, 7.00, '2024-03-01')""";

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(
              "clicks",
              "user_id bigint, channel string, query string, sku_id int, dwell int, amount decimal(10,2), dt string",
              "numRows=100000000 totalSize=50000000000 user_id.nullCount=40000000 user_id.distinctCount=5000000 sku_id.nullCount=200000 sku_id.distinctCount=90000",
              CLICKS),
          new Sample(
              "users",
              "id bigint, city string, age int",
              "numRows=5000000 totalSize=900000000",
              "(1, 'Oslo', 30), (2, 'Rome', NULL), (2, 'Oslo', 41), (NULL, 'Lima', 5), (8, NULL, 9)"),
          new Sample(
              "payments",
              "user_id bigint, paid int",
              "numRows=9000000 totalSize=2000000000",
              "(1, 5), (1, 0), (2, 7), (NULL, 3), (6, 1)"),
          new Sample(
              "skus",
              "id int, brand string",
              "numRows=90000 totalSize=42000000",
              "(1, 'a'), (3, 'b'), (3, NULL), (NULL, 'c')"),
          new Sample(
              "channels", "name string", "numRows=5 totalSize=900", "('app'), ('web'), (NULL)"),
          new Sample(
              "tmp_clicks",
              "user_id bigint, channel string, dwell int",
              "numRows=0",
              "(1, 'app', 1)"));

  private static final Catalog CATALOG = offline();

  private SampleTables() {}

  static Catalog catalog() {
    return CATALOG;
  }

  /** Statements that give an engine's session the rows. */
  static List<String> views() {
    return SAMPLES.stream().map(SampleTables::view).toList();
  }

  private static String view(Sample sample) {
    List<Column> columns = columns(sample);
    return "CREATE TEMPORARY VIEW %s AS SELECT %s FROM VALUES %s AS t(%s)"
        .formatted(
            sample.name,
            columns.stream()
                .map(column -> SqlText.cast(column.sql(), column.type()) + " AS " + column.sql())
                .collect(joining(", ")),
            sample.rows,
            columns.stream().map(Column::sql).collect(joining(", ")));
  }

  private static Catalog offline() {
    Schema schema = new Schema();
    for (Sample sample : SAMPLES) {
      Map<Boolean, List<Column>> isPartition =
          columns(sample).stream()
              .collect(Collectors.partitioningBy(column -> column.name().equals("dt")));
      schema.define(
          new CatalogEntry.Table(
              Name.of(sample.name),
              isPartition.get(false),
              isPartition.get(true),
              properties(sample),
              true));
    }
    return new OfflineCatalog(new Schema(), schema, Name.of(), new Catalyst(Dialect.SPARK3));
  }

  private static List<Column> columns(Sample sample) {
    return Stream.of(sample.columns.split(", "))
        .map(column -> column.split(" "))
        .map(words -> new Column(words[0], words[1]))
        .toList();
  }

  private static Map<String, String> properties(Sample sample) {
    return Stream.of(sample.statistics.split(" "))
        .map(
            property -> (property.contains(".") ? "spark.sql.statistics.colStats." : "") + property)
        .map(property -> property.split("="))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
