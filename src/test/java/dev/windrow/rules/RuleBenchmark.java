package dev.windrow.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.catalog.Dialect;
import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.engine.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Measures on Spark what the rules' fixes gain, in executor CPU. It gives the figures of the rule
 * reference: {@code mvn test -Dtest=RuleBenchmark}.
 */
class RuleBenchmark {
  private static final int ROUNDS = 2;

  private static final List<String> TABLES =
      List.of(
          """
          clicks AS SELECT id, if(id % 10 < 4, NULL, pmod(hash(id, 1), 150000L)) AS user_id,
            pmod(hash(id, 2), 150000L) AS order_id, pmod(hash(id, 3), 100000) AS sku_id,
            concat('channel', id % 7) AS channel, concat('city', pmod(hash(id, 4), 50)) AS city,
            CAST(id % 3 AS INT) AS tier, pmod(hash(id, 5), 1000) AS dwell, md5(string(id)) AS query
          FROM range(1000000)""",
          "users AS SELECT id, id % 90 AS age FROM range(150000)",
          "payments AS SELECT id AS user_id, id % 500 AS paid FROM range(150000)",
          "skus AS SELECT CAST(id AS INT) AS id, id % 40 AS brand FROM range(100000)");

  private Session session;

  @Test
  void measure(@TempDir Path warehouse) {
    try (EmbeddedSpark spark =
        EmbeddedSpark.start(
            warehouse, Dialect.SPARK3, Map.of("spark.sql.sources.default", "parquet"))) {
      session = spark.newSession();
      TABLES.forEach(table -> run("CREATE TABLE " + table));
      aggregates();
      intermediateTables();
      // These tables stand for ones that are too large to be broadcast unasked.
      run("SET spark.sql.autoBroadcastJoinThreshold=-1");
      joins();
    }
  }

  private void aggregates() {
    compareFix(
        "several-distincts",
        """
        SELECT channel, count(DISTINCT order_id) AS a, count(DISTINCT if(dwell > 500, order_id, NULL)) AS b,
          count(DISTINCT if(tier = 1, order_id, NULL)) AS c, count(DISTINCT if(tier = 2, order_id, NULL)) AS d
        FROM clicks GROUP BY channel""");
    compareFix(
        "aggregate-before-cube",
        "SELECT channel, city, tier, count(*) AS n, max(dwell) AS m FROM clicks GROUP BY channel, city, tier WITH CUBE");

    compareFix(
        "late-filter",
        "SELECT channel, city, tier, count(*) AS n FROM clicks GROUP BY channel, city, tier WITH CUBE HAVING channel = 'channel1'");
  }

  private void intermediateTables() {
    String copy =
        "DROP TABLE IF EXISTS copy; CREATE TABLE copy AS SELECT %s FROM clicks; SELECT city, max(dwell) FROM copy GROUP BY city";
    compare("unused-columns", copy.formatted("*"), copy.formatted("city, dwell"));
    String view =
        "CREATE OR REPLACE TEMPORARY VIEW v AS SELECT order_id, count(*) AS n FROM clicks GROUP BY order_id;";
    String readers = "SELECT min(n) FROM v; SELECT max(n) FROM v";
    compare(
        "repeated-subquery",
        view + readers,
        view + "CACHE TABLE v;" + readers + "; UNCACHE TABLE v");
  }

  private void joins() {
    compareFix(
        "map-join",
        "SET spark.sql.autoBroadcastJoinThreshold=-1; SELECT max(s.brand + c.dwell) FROM clicks c JOIN skus s ON c.sku_id = s.id");
    compareFix(
        "join-keys-differ",
        """
        SELECT max(u.age + s.brand + p.paid) FROM clicks c JOIN users u ON c.user_id = u.id
        JOIN skus s ON c.sku_id = s.id JOIN payments p ON c.user_id = p.user_id""");
    run(
        "SET spark.sql.shuffle.partitions=200; SET spark.sql.adaptive.coalescePartitions.enabled=false");
    String fullestTask =
        """
        SELECT max(n) FROM (SELECT task, count(*) AS n, max(age) FROM (
          SELECT spark_partition_id() AS task, u.age FROM clicks c LEFT JOIN users u ON c.user_id = u.id
        ) joined GROUP BY task) tasks""";
    for (String query : List.of(fullestTask, fixed("null-key-skew", fullestTask))) {
      session.execute(
          query, rows -> System.out.println("null-key-skew: rows of the fullest task: " + rows));
    }
  }

  private void compareFix(String rule, String script) {
    compare(rule, script, fixed(rule, script));
  }

  /** The rule sees the sample tables of the same names, whose statistics make it fire. */
  private static String fixed(String rule, String script) {
    CheckedScript checked =
        new CheckedScript(
            List.of(Rules.named(rule).orElseThrow()),
            Dialect.SPARK3,
            SampleTables.catalog(),
            script);
    assertThat(checked.firstFix()).as(script).isPresent();
    return checked.fixed();
  }

  /** The forms take turns, and the fastest run of each counts. */
  private void compare(String rule, String before, String after) {
    double original = Double.MAX_VALUE;
    double fixed = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      original = Math.min(original, run(before));
      fixed = Math.min(fixed, run(after));
    }
    System.out.printf(
        "%s: %.2f s before, %.2f s after, %.1fx%n", rule, original, fixed, original / fixed);
  }

  private double run(String script) {
    session.takeUsage();
    Stream.of(script.split(";"))
        .forEach(statement -> session.execute(statement.strip(), row -> {}));
    return session.takeUsage().cpuSeconds();
  }
}
