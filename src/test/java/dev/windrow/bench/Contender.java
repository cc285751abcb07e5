package dev.windrow.bench;

import dev.windrow.plan.Strategy;
import java.util.List;

/**
 * One way to produce a workload's result.
 *
 * @param firstDay the script that makes what later days build on
 * @param script writes the partition {@code ${today}} of {@code ${target}}
 * @param strategy null for plain Spark
 * @param givesResult false for the floor, which only does as much work
 */
record Contender(
    String name, String firstDay, String script, Strategy strategy, boolean givesResult) {
  static final String INSERT = "INSERT OVERWRITE TABLE ${target} PARTITION (dt = '${today}') ";

  static Contender original(Workload workload) {
    return new Contender("original", "", INSERT + workload.query(), null, true);
  }

  static Contender windrow(Workload workload, Strategy strategy) {
    return new Contender(
        strategy.toString(), INSERT + workload.query(), INSERT + workload.query(), strategy, true);
  }

  /** What people write by hand for a 60-day count and sum, and the floor. */
  static List<Contender> rivals(String source) {
    String sums = "SELECT query, count(1) AS clicks, sum(dwell) AS dwell";
    String today = sums + " FROM " + source + " WHERE dt = '${today}' GROUP BY query";
    String daily = source + "_daily";
    String createDaily =
        "CREATE TABLE IF NOT EXISTS %s STORED AS PARQUET PARTITIONED BY (dt) AS %s, dt FROM %s WHERE dt <= '${today}' GROUP BY query, dt"
            .formatted(daily, sums, source);
    String merge =
        """
        INSERT OVERWRITE TABLE %1$s PARTITION (dt = '${today}') %2$s;
        %3$sSELECT query, sum(clicks), sum(dwell) FROM %1$s WHERE %4$s GROUP BY query"""
            .formatted(daily, today, INSERT, Workload.window(60));
    String copyFirstDay =
        INSERT
            + "SELECT query, clicks, dwell FROM out_auto WHERE dt = '"
            + Workload.FIRST_RUN
            + "'";
    // Spark refuses to overwrite a static partition of a table that the query reads.
    String slide =
        """
        INSERT INTO TABLE ${target} PARTITION (dt = '${today}')
        SELECT query, sum(clicks), sum(dwell) FROM (
          SELECT query, clicks, dwell FROM ${target} WHERE dt = '${yesterday}'
          UNION ALL %1$s
          UNION ALL SELECT query, -count(1), -sum(dwell) FROM %2$s WHERE dt = CAST(date_sub('${today}', 60) AS STRING) GROUP BY query
        ) changes GROUP BY query HAVING sum(clicks) > 0"""
            .formatted(today, source);
    String floor =
        "SELECT count(1), sum(clicks), sum(dwell) FROM (" + today + ") t;\n" + copyFirstDay;
    return List.of(
        new Contender("floor", "", floor, null, false),
        new Contender("hand-written slide", copyFirstDay, slide, null, true),
        new Contender("daily table and merge", createDaily, merge, null, true));
  }

  String id() {
    return name.replaceAll("\\W", "_");
  }
}
