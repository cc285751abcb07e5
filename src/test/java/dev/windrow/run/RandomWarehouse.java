package dev.windrow.run;

import dev.windrow.TestEngine;
import dev.windrow.engine.Session;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A fact table with awkward values, two dimensions, and the things that happen to them. */
final class RandomWarehouse {
  static final LocalDate FIRST_RUN = LocalDate.of(2024, 3, 30);
  private static final int DAYS_BEFORE = 22;
  private static final int DAYS_AFTER = 6;
  private static final int ROWS_A_DAY = 12;

  private static final String COLUMNS =
      "id BIGINT, k STRING, u INT, j INT, x INT, big BIGINT, amount DECIMAL(10,2), price DECIMAL(20,8), score DOUBLE, tags ARRAY<STRING>";

  private static final String VALUES =
      """
      id, CASE a % 7 WHEN 0 THEN NULL WHEN 1 THEN '' WHEN 2 THEN concat('rare', b % 9) WHEN 3 THEN 'A' ELSE 'a' END,
      IF(b % 11 = 0, NULL, b % 17), IF(c % 13 = 0, NULL, c % 5), IF(a % 7 = 1 OR c % 9 = 0, NULL, c % 40 - 20),
      a * 4000000000000000L, IF(b % 8 = 0, NULL, (b - 300) / 7), c / 7.1234,
      CASE WHEN a % 97 = 0 THEN double('NaN') WHEN a % 13 = 0 THEN NULL ELSE b / 3 END,
      IF(c % 6 = 0, NULL, slice(array('t', 'u', NULL, 't'), 1, c % 5))""";

  final String database;
  final Partitioning partitioning;

  private final Random random;
  private final Session session = TestEngine.session();
  private final List<String> log = new ArrayList<>();
  private long nextId;

  RandomWarehouse(Random random, Partitioning partitioning) {
    this.random = random;
    this.partitioning = partitioning;
    this.database = TestEngine.useNewDatabase(session);
    List<String> formats = List.of("USING PARQUET", "STORED AS PARQUET", "STORED AS ORC");
    String format = formats.get(random.nextInt(TestEngine.HAS_METASTORE ? formats.size() : 1));
    String partitions = " PARTITIONED BY (" + partitioning.declaration + ") ";
    sql(
        "CREATE TABLE facts ("
            + COLUMNS
            + ")"
            + (format.startsWith("USING") ? format + partitions : partitions + format));
    insert("INTO", FIRST_RUN.minusDays(DAYS_BEFORE), DAYS_BEFORE + DAYS_AFTER);
    if (partitioning == Partitioning.STRING) {
      for (String odd : List.of("'9999-12-31'", "'9999-99-99'", "CAST(NULL AS STRING)")) {
        sql("INSERT INTO facts SELECT " + VALUES + ", " + odd + " FROM " + numbers(FIRST_RUN, 1));
      }
    }
    sql("CREATE TABLE dim (j INT, name STRING, weight INT) USING PARQUET");
    changeDimension();
    sql(
        """
        CREATE TABLE snapshots USING PARQUET AS
        SELECT CAST(id % 4 AS INT) AS j, concat('n', pmod(hash(id), 3)) AS name, CAST(id % 7 AS INT) AS weight,
               CAST(date_add(DATE '2024-03-15', CAST(id DIV 5 AS INT)) AS STRING) AS taken
        FROM range(0, 150, 1, 1)""");
    sql("CREATE VIEW every_fact AS SELECT * FROM facts WHERE id % 10 <> 0");
  }

  /** Something happens upstream, near a run date. */
  void change(LocalDate near) {
    LocalDate day = near.minusDays(random.nextInt(11));
    switch (random.nextInt(7)) {
      case 0 -> insert("INTO", day, 1);
      case 1 -> insert("OVERWRITE", day, 1);
      case 2 -> drop(day);
      case 3 -> drop(near.minusDays(7 + random.nextInt(4)));
      case 4 -> empty(day);
      case 5 -> changeDimension();
      default -> {}
    }
  }

  String history() {
    return String.join(";\n", log);
  }

  void discard() {
    sql(
        "DROP DATABASE "
            + database
            + " CASCADE; DROP DATABASE IF EXISTS "
            + database
            + "_state CASCADE");
  }

  private void insert(String mode, LocalDate first, int days) {
    sql("SET spark.sql.sources.partitionOverwriteMode = dynamic");
    sql(
        "INSERT %s TABLE facts SELECT %s, %s FROM %s"
            .formatted(mode, VALUES, partitioning.values, numbers(first, days)));
  }

  private void drop(LocalDate day) {
    sql("ALTER TABLE facts DROP IF EXISTS PARTITION (" + partitioning.spec(day) + ")");
  }

  private void empty(LocalDate day) {
    if (!sql("SHOW PARTITIONS facts PARTITION (" + partitioning.spec(day) + ")").isEmpty()) {
      sql("TRUNCATE TABLE facts PARTITION (" + partitioning.spec(day) + ")");
    }
  }

  private void changeDimension() {
    sql(
        "INSERT OVERWRITE dim SELECT pmod(hash(id, %1$d), 7), concat('n', pmod(hash(%1$d, id), 3)), nullif(id, 2) FROM range(0, 6, 1, 1)"
            .formatted(random.nextInt(1000)));
  }

  private String numbers(LocalDate first, int days) {
    long from = nextId;
    nextId += (long) days * ROWS_A_DAY;
    return """
        (SELECT id, date_add(DATE '%s', CAST((id - %d) DIV %d AS INT)) AS d, pmod(hash(id, 1, %5$d), 1000) AS a,
                pmod(hash(id, 2, %5$d), 1000) AS b, pmod(hash(id, 3, %5$d), 1000) AS c
         FROM range(%2$d, %4$d, 1, 1))"""
        .formatted(first, from, ROWS_A_DAY, nextId, random.nextInt(1000));
  }

  private List<String> sql(String script) {
    log.add(script);
    return TestEngine.rows(session, script);
  }
}
