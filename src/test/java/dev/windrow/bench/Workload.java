package dev.windrow.bench;

import java.time.LocalDate;
import java.util.List;

/**
 * A daily job and the data it runs on.
 *
 * @param query over {@code ${today}}; its first column is a key
 * @param steadyDays how many days to measure after the first run
 * @param hasRivals whether to measure what people write by hand for it, too
 */
record Workload(
    String name, List<Source> sources, String query, int steadyDays, boolean hasRivals) {
  static final LocalDate FIRST_RUN = LocalDate.of(2024, 3, 1);

  /**
   * A generated table, partitioned by {@code dt}.
   *
   * @param values over the row number {@code id}
   */
  record Source(
      String table, String columns, String values, int daysBefore, int daysAfter, long rowsADay) {
    String create() {
      return "CREATE TABLE %s (%s) PARTITIONED BY (dt STRING) STORED AS PARQUET"
          .formatted(table, columns);
    }

    /** Two tasks, and so two files, for each day. */
    String fill() {
      int days = daysBefore + daysAfter + 1;
      return "INSERT OVERWRITE TABLE %s PARTITION (dt) SELECT %s, CAST(date_add(DATE '%s', CAST(id DIV %d AS INT)) AS STRING) FROM range(0, %d, 1, %d)"
          .formatted(
              table, values, FIRST_RUN.minusDays(daysBefore), rowsADay, days * rowsADay, 2 * days);
    }
  }

  static List<Workload> all() {
    Source events =
        new Source(
            "events",
            "user_id BIGINT, channel STRING, sku_id INT, dwell INT, score DOUBLE, seq BIGINT",
            "CAST(exp(rand(1) * ln(2e5)) AS BIGINT), concat('channel ', CAST(rand(2) * 4 AS INT)),"
                + " CAST(exp(rand(3) * ln(2e4)) AS INT), CAST(rand(4) * 600 AS INT), CAST(rand(5) * 1000 AS INT) / 8, id",
            60,
            4,
            1_000_000);
    Source skus =
        new Source(
            "skus",
            "sku_id INT, brand STRING",
            "CAST(id % 20000 AS INT), concat('brand ', pmod(hash(id), 300))",
            0,
            4,
            20_000);
    Source summary =
        new Source(
            "summary",
            "user_id BIGINT, clicks BIGINT, dwell BIGINT",
            "id % 200000 * 5 + pmod(hash(id), 5), pmod(hash(id, 1), 40), pmod(hash(id, 2), 9000)",
            30,
            4,
            200_000);
    return List.of(
        clicks("hot-keys", "hot", 100_000, 60, 3_000_000, 4, true),
        clicks("long-tail", "long_tail", 20_000_000, 60, 3_000_000, 2, true),
        new Workload(
            "distinct-users",
            List.of(events),
            """
            SELECT channel, count(DISTINCT if(dt = '${today}', user_id, NULL)) AS users_1d,
                   count(DISTINCT if(dt > date_sub('${today}', 7), user_id, NULL)) AS users_7d,
                   count(DISTINCT user_id) AS users_30d
            FROM events WHERE %s GROUP BY channel"""
                .formatted(window(30)),
            4,
            false),
        new Workload(
            "min-max-double",
            List.of(events),
            "SELECT user_id, min(dwell) AS least, max(dwell) AS most, sum(score) AS score FROM events WHERE %s GROUP BY user_id"
                .formatted(window(60)),
            4,
            false),
        new Workload(
            "snapshot-join",
            List.of(events, skus),
            """
            SELECT s.brand, count(1) AS clicks, sum(e.dwell) AS dwell
            FROM (SELECT * FROM events WHERE %s) e
            LEFT JOIN (SELECT * FROM skus WHERE dt = '${today}') s ON e.sku_id = s.sku_id
            GROUP BY s.brand"""
                .formatted(window(60)),
            4,
            false),
        new Workload(
            "latest-row",
            List.of(events),
            """
            SELECT user_id, sku_id, dt AS last_day
            FROM (SELECT user_id, sku_id, dt, row_number() OVER (PARTITION BY user_id ORDER BY dt DESC, seq DESC) AS n
                  FROM events WHERE %s) t
            WHERE n = 1"""
                .formatted(window(30)),
            4,
            false),
        clicks("365-days", "year", 10_000, 365, 200_000, 4, false),
        new Workload(
            "daily-summary",
            List.of(summary),
            """
            SELECT user_id, sum(if(dt > date_sub('${today}', 7), clicks, 0)) AS clicks_7d, sum(clicks) AS clicks_30d,
                   sum(dwell) AS dwell_30d
            FROM summary WHERE %s GROUP BY user_id"""
                .formatted(window(30)),
            4,
            false),
        clicks("tiny", "tiny", 100, 30, 1_000, 16, false));
  }

  static String window(int days) {
    return "dt > date_sub('${today}', " + days + ") AND dt <= '${today}'";
  }

  private static Workload clicks(
      String name,
      String table,
      int keys,
      int days,
      long rowsADay,
      int steadyDays,
      boolean hasRivals) {
    String values =
        "concat('query ', CAST(exp(rand(1) * ln("
            + keys
            + ")) AS BIGINT)), CAST(rand(2) * 600 AS INT)";
    return new Workload(
        name,
        List.of(new Source(table, "query STRING, dwell INT", values, days, steadyDays, rowsADay)),
        "SELECT query, count(1) AS clicks, sum(dwell) AS dwell FROM "
            + table
            + " WHERE "
            + window(days)
            + " GROUP BY query",
        steadyDays,
        hasRivals);
  }
}
