package dev.windrow.run;

import static java.util.stream.Collectors.joining;

import dev.windrow.plan.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Draws a job over a {@link RandomWarehouse}: a window, a source, a join and a shape. */
final class RandomJob {
  private static final String TODAY = "'${today}'";

  private static final List<String> SUBTRACTABLE =
      List.of(
          "count(*)",
          "count(x)",
          "count(x, u)",
          "sum(x)",
          "sum(big)",
          "sum(amount)",
          "avg(x)",
          "avg(big)",
          "avg(amount)",
          "count_if(x > 0)",
          "sum(x) FILTER (WHERE u > 5)",
          "sum(x * 2 + 1) / count(1)",
          "sum(if(RECENT, x, 0))",
          "count(if(RECENT, 1, NULL))",
          "sum(if(RECENT AND u > 3, amount, 1))",
          "sum(CASE WHEN RECENT THEN x WHEN EARLIER THEN 0.5 WHEN u > 8 THEN -x END)",
          "avg(amount) FILTER (WHERE EARLIER)",
          "sum(nvl(x, 1))",
          "percentile(x, 0.25)",
          "median(u)",
          "sum(x * (10 - AGE))");

  private static final List<String> UNSUBTRACTABLE =
      List.of(
          "min(x)",
          "max(k)",
          "sum(score)",
          "avg(score)",
          "sum(price)",
          "avg(price)",
          "var_pop(x)",
          "stddev(score)",
          "variance(if(RECENT, x, NULL))",
          "bool_or(x > 15)",
          "every(u > 0)",
          "max_by(k, id)",
          "min_by(x, id) FILTER (WHERE RECENT)",
          "sort_array(collect_list(x))",
          "max(if(EARLIER, amount, 0))",
          "min(DAY)",
          "max(DAY)",
          "sum(u * pow(0.5, AGE))",
          "bit_or(u)",
          "max(struct(id, x))",
          "covar_pop(x, u)");

  private static final List<String> DISTINCT =
      List.of(
          "count(DISTINCT u)",
          "count(DISTINCT u, j)",
          "count(DISTINCT if(RECENT, u, NULL))",
          "count(DISTINCT CASE WHEN RECENT AND x > 0 THEN u END)",
          "sort_array(collect_set(u % 5))",
          "count(DISTINCT u) FILTER (WHERE EARLIER)",
          "sum(DISTINCT x)",
          "approx_count_distinct(u)",
          "count(DISTINCT if(RECENT, u, -1))");

  private static final List<String> OF_DIMENSION =
      List.of(
          "sum(weight)",
          "sum(x * weight)",
          "avg(amount * weight)",
          "count(name)",
          "sum(if(name = 'n1', x, 0))",
          "max(weight + x)",
          "count(DISTINCT name)",
          "stddev_pop(weight)",
          "sort_array(collect_list(weight))");

  private final Random random;
  private final Partitioning partitioning;
  private final Strategy strategy;
  private final Set<String> features = new TreeSet<>();
  private final List<String> setUp = new ArrayList<>();
  private final List<String> keys = new ArrayList<>(List.of("k", "lower(k)", "u % 3"));
  private final List<String> tests = new ArrayList<>();
  private final String script;
  private String ctes = "";
  private boolean seesDimension;

  RandomJob(Random random, Partitioning partitioning, String target) {
    this.random = random;
    this.partitioning = partitioning;
    this.strategy =
        any(
            Strategy.DAILY,
            Strategy.SLIDE,
            Strategy.SLIDE,
            Strategy.LATEST,
            Strategy.LATEST,
            Strategy.HISTORY,
            Strategy.BLOCKS,
            Strategy.INCREMENTAL);
    features.add("partitions " + partitioning);
    String from = explode(join(source(window())));
    if (chance(3)) {
      tests.add(any("x > -10", "k IS NOT NULL", "(u < 12 OR k = 'a')", "coalesce(x, 0) <> 3"));
    }
    String where = tests.isEmpty() ? "" : "\nWHERE " + String.join(" AND ", tests);
    String statement = statement(shape("\nFROM " + from + where), target);
    this.script =
        (setUp.stream().map(sql -> sql + ";\n").collect(joining()) + statement)
            .replace("RECENT", partitioning.test(">", ago(5)))
            .replace("EARLIER", partitioning.test("<", ago(3)))
            .replace("AGE", "datediff(" + TODAY + ", " + partitioning.date + ")")
            .replace("DAY", partitioning.date);
  }

  String script() {
    return script;
  }

  Strategy strategy() {
    return strategy;
  }

  Set<String> features() {
    return features;
  }

  private String window() {
    String upToToday = " AND " + partitioning.test("<=", TODAY);
    int days = 7 + random.nextInt(any(4, 14));
    String window =
        switch (feature(
            "window",
            "rolling",
            "rolling",
            "datediff",
            "open",
            "week",
            "month",
            "quarter",
            "history",
            "months",
            "list",
            "two variables",
            "clock")) {
          case "rolling" -> partitioning.test(">", ago(days)) + upToToday;
          case "datediff" -> "AGE BETWEEN 1 AND " + days;
          case "open" -> partitioning.test(">=", ago(days));
          case "week" ->
              partitioning.test(">=", "date_add(next_day(" + TODAY + ", 'MO'), -7)") + upToToday;
          case "month" ->
              "date_format(DAY, 'yyyy-MM') = date_format(" + TODAY + ", 'yyyy-MM')" + upToToday;
          case "quarter" -> partitioning.test(">=", "trunc(" + TODAY + ", 'QUARTER')") + upToToday;
          case "history" -> "(" + partitioning.test("<=", TODAY) + " OR DAY IS NULL)";
          case "months" -> partitioning.test(">", "add_months(" + TODAY + ", -1)") + upToToday;
          case "list" -> "AGE IN (0, 1, 2, 4, 7, 8, 14)";
          case "two variables" -> partitioning.test(">=", "'${start}'") + upToToday;
          default ->
              "datediff(current_date, DAY) - datediff(current_date, "
                  + TODAY
                  + ") BETWEEN 0 AND "
                  + days;
        };
    if (partitioning == Partitioning.HOURLY && chance(2)) {
      keys.add("hour");
      return window + " AND concat(dt, hour) < '${today}12'";
    }
    return window
        + (partitioning == Partitioning.REGIONAL && chance(2) ? " AND region = 'us'" : "");
  }

  private String source(String window) {
    String columns = "id, k, u, j, x, big, amount, price, score, tags, " + partitioning.columns();
    switch (feature(
        "source", "table", "table", "subquery", "cte", "view", "temporary view", "union")) {
      case "subquery" -> {
        return "(SELECT "
            + columns.replace(" x,", " x + 1 AS x,")
            + " FROM facts WHERE "
            + window
            + ") f";
      }
      case "union" -> {
        // Equal ids in both branches would tie in min_by and in ranks.
        return "(SELECT %1$s FROM facts WHERE %2$s AND u > 6 UNION ALL SELECT %3$s FROM every_fact WHERE %2$s) f"
            .formatted(columns, window, columns.replace(" x,", " 2L,").replace("id,", "-1 - id,"));
      }
      case "cte" -> {
        ctes = "WITH recent AS (SELECT * FROM facts WHERE " + window + ")\n";
        return "recent f";
      }
      case "temporary view" -> {
        setUp.add(
            "CREATE OR REPLACE TEMPORARY VIEW chosen AS SELECT "
                + columns
                + " FROM facts WHERE "
                + window);
        return "chosen f";
      }
      case "view" -> {
        tests.add(window);
        return "every_fact f";
      }
      default -> {
        tests.add(window);
        return "facts f";
      }
    }
  }

  private String join(String facts) {
    String kind =
        feature(
            "join",
            "none",
            "none",
            "none",
            "none",
            "JOIN",
            "LEFT JOIN",
            "RIGHT JOIN",
            "FULL JOIN",
            "LEFT SEMI JOIN",
            "LEFT ANTI JOIN");
    if (kind.equals("none")) {
      return facts;
    }
    String dimension =
        "(SELECT j AS dj, name, weight FROM "
            + (chance(2) ? "dim" : "snapshots WHERE taken = " + TODAY)
            + ") d";
    String on = " ON f.j = d.dj" + any("", "", " AND f.x > -5", " AND d.name <> 'n2'");
    seesDimension = !kind.contains("SEMI") && !kind.contains("ANTI");
    if (seesDimension) {
      keys.addAll(List.of("name", "name", "concat(name, k)"));
    }
    return seesDimension && chance(2)
        ? dimension + " " + kind + " " + facts + on
        : facts + " " + kind + " " + dimension + on;
  }

  private String explode(String from) {
    switch (feature("explode", "none", "none", "none", "day counts", "column")) {
      case "day counts" -> {
        keys.addAll(List.of("n", "n"));
        tests.add(partitioning.test(">=", "date_add(" + TODAY + ", 1 - n)"));
        return from + " LATERAL VIEW explode(array(1, 5, 12)) counts AS n";
      }
      case "column" -> {
        keys.addAll(List.of("tag", "tag"));
        return from + " LATERAL VIEW " + any("", "OUTER ") + "explode(tags) t AS tag";
      }
      default -> {
        return from;
      }
    }
  }

  private String shape(String from) {
    String key = any(keys);
    String newest = partitioning.dayColumns.replace(",", " DESC,") + " DESC, id";
    return switch (feature(
        "shape",
        "group",
        "group",
        "group",
        "group",
        "total",
        "grouping sets",
        "reaggregate",
        "two windows",
        "distinct",
        "rank",
        "lead")) {
      case "total" -> "SELECT " + aggregates() + from;
      case "grouping sets" ->
          "SELECT %1$s AS g, j, grouping_id() AS level, %2$s%3$s\nGROUP BY %4$s"
              .formatted(
                  key,
                  aggregates(),
                  from,
                  any("%s, j WITH ROLLUP", "CUBE(%s, j)", "%1$s, j GROUPING SETS ((%1$s), (j), ())")
                      .formatted(key));
      case "reaggregate" ->
          "SELECT g, max(c) AS most, count(*) AS days FROM (SELECT %1$s AS g, %2$s, count(*) AS c%3$s\nGROUP BY %1$s, %2$s) daily GROUP BY g"
              .formatted(key, partitioning.dayColumns, from);
      case "two windows" ->
          "SELECT a.g, a.c, b.c AS before FROM (SELECT %1$s AS g, sum(x) AS c%2$s GROUP BY 1) a\nFULL JOIN (SELECT k AS g, sum(x) AS c FROM facts WHERE EARLIER GROUP BY k) b ON CAST(a.g AS STRING) = b.g"
              .formatted(key, from);
      case "distinct" ->
          "SELECT DISTINCT " + key + " AS g, u" + any("", ", RECENT AS fresh") + from;
      case "rank" ->
          "SELECT * FROM (SELECT %1$s AS g, x, %2$s() OVER (PARTITION BY %1$s ORDER BY %3$s) AS place%4$s) ranked WHERE %5$s"
              .formatted(
                  key,
                  any("row_number", "rank", "dense_rank"),
                  any(newest, newest, "amount DESC, id", "x, id"),
                  from,
                  any("place = 1", "place <= 3"));
      case "lead" ->
          "SELECT g, count(*) AS c, sum(gap) AS gaps FROM (SELECT %1$s AS g, lead(id) OVER (PARTITION BY %1$s ORDER BY id) - id AS gap%2$s) steps GROUP BY g"
              .formatted(key, from);
      default ->
          "SELECT %s AS g, %s%s\nGROUP BY %s%s"
              .formatted(
                  key,
                  aggregates(),
                  from,
                  any(key, key, "1", "g", "ALL"),
                  any("", "", "", " HAVING count(*) > 2", " ORDER BY g LIMIT 3"));
    };
  }

  /** Leans towards what the strategy can take, or it would seldom be tried. */
  private String aggregates() {
    List<List<String>> families =
        switch (strategy) {
          case SLIDE ->
              any(
                  List.of(SUBTRACTABLE),
                  List.of(SUBTRACTABLE, DISTINCT),
                  List.of(DISTINCT, UNSUBTRACTABLE));
          case LATEST ->
              any(
                  List.of(DISTINCT),
                  List.of(DISTINCT, SUBTRACTABLE),
                  List.of(DISTINCT, UNSUBTRACTABLE));
          default -> List.of(SUBTRACTABLE, UNSUBTRACTABLE, any(DISTINCT, UNSUBTRACTABLE));
        };
    List<String> chosen = new ArrayList<>();
    families.forEach(family -> chosen.add(any(family)));
    chosen.add(any(seesDimension && chance(2) ? OF_DIMENSION : families.get(0)));
    return IntStream.range(0, chosen.size())
        .mapToObj(i -> chosen.get(i) + " AS a" + i)
        .collect(joining(", "));
  }

  private String statement(String query, String target) {
    String text = "SELECT to_json(struct(*))";
    String create = "CREATE TABLE IF NOT EXISTS %s (line STRING) USING PARQUET";
    return switch (chance(6)
        ? feature("statement", "create", "insert", "multi-insert")
        : "select") {
      case "create" -> {
        setUp.add("DROP TABLE IF EXISTS " + target);
        yield "CREATE TABLE %1$s USING PARQUET AS %2$s%3$s;\nSELECT * FROM %1$s"
            .formatted(target, ctes, query);
      }
      case "insert" -> {
        setUp.add(create.formatted(target));
        yield "%2$sINSERT OVERWRITE TABLE %1$s %4$s FROM (%3$s);\nSELECT * FROM %1$s"
            .formatted(target, ctes, query, text);
      }
      case "multi-insert" -> {
        setUp.addAll(List.of(create.formatted(target), create.formatted(target + "_2")));
        yield "%2$sFROM (%3$s) q INSERT OVERWRITE TABLE %1$s %4$s INSERT OVERWRITE TABLE %1$s_2 SELECT string(count(*));\nSELECT * FROM %1$s UNION ALL SELECT * FROM %1$s_2"
            .formatted(target, ctes, query, text);
      }
      default -> ctes + query;
    };
  }

  private static String ago(int days) {
    return "date_sub(" + TODAY + ", " + days + ")";
  }

  private String feature(String dimension, String... values) {
    String value = any(values);
    features.add(dimension + " " + value);
    return value;
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  @SafeVarargs
  private <T> T any(T... values) {
    return values[random.nextInt(values.length)];
  }

  private <T> T any(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }
}
