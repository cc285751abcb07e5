package dev.windrow.check;

import static dev.windrow.check.Checks.problems;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowRulesTest {
  private static final String DDL =
      """
      CREATE TABLE clicks (k STRING, n INT, end_date STRING, seen STRING) PARTITIONED BY (dt STRING)
      TBLPROPERTIES ('partition.retention.period' = '60d');
      CREATE TABLE orders (k STRING, n INT) PARTITIONED BY (ds STRING COMMENT 'yyyyMMdd');
      CREATE TABLE pings (k STRING) PARTITIONED BY (year INT, month INT, day INT);
      CREATE TABLE flat (k STRING, dt STRING);
      CREATE TABLE shops (k STRING) PARTITIONED BY (country STRING);
      CREATE TABLE totals (k STRING, n INT) PARTITIONED BY (dt STRING);
      """;

  private static List<Problem> over(String rule, String from) {
    return problems(rule, DDL, "SELECT k, count(*) FROM " + from + " GROUP BY k");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          30 days             | clicks WHERE dt BETWEEN date_sub('${d}', 29) AND '${d}'
          7 days              | clicks WHERE datediff('${d}', dt) BETWEEN 0 AND 6
          7 days              | clicks WHERE dt >= '{{ macros.ds_add(ds, -7) }}' AND dt < '{{ ds }}'
          14 days             | clicks WHERE dt > current_date - INTERVAL 14 DAYS
          10 days             | clicks WHERE dt > date_sub('2024-03-01', 10) AND dt <= '2024-03-01'
          60 days             | orders WHERE ds BETWEEN '$[yyyyMMdd-60]' AND '$[yyyyMMdd-1]'
          7 days              | pings WHERE make_date(year, month, day) BETWEEN date_sub('${d}', 6) AND '${d}'
          7 days              | no_ddl WHERE dt > date_sub('${d}', 7) AND dt <= '${d}'
          the month to date   | clicks WHERE dt BETWEEN trunc('${d}', 'MM') AND '${d}'
          the month to date   | pings WHERE year = ${year} AND month = ${month} AND day <= ${day}
          the month to date   | clicks WHERE dt BETWEEN '$[month_first_day(yyyy-MM-dd,0)]' AND '$[yyyy-MM-dd]'
          all history         | clicks WHERE dt <= '${d}'
          all history         | clicks WHERE seen = '${today}'
          all days since 2028-01-01 | clicks WHERE dt BETWEEN '2028-01-01' AND '${d}'
          """)
  void measuresRescans(String window, String from) {
    assertThat(over("window-rescan", from))
        .singleElement()
        .satisfies(
            problem ->
                assertThat(problem.details())
                    .containsEntry("window", window)
                    .containsEntry("incremental", true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clicks WHERE dt = '${d}'",
        "clicks WHERE dt = '${d}' AND seen >= date_sub('${d}', 29)",
        "no_ddl WHERE snapshot = '${snapshot}' AND seen >= date_sub('${d}', 29)",
        "clicks WHERE dt IN ('${d}', date_sub('${d}', 1))",
        "clicks WHERE dt IN ('${d}', date_sub('${d}', 7), date_sub('${d}', 30))",
        "clicks WHERE dt = '${d}' OR dt = '9999-12-31' AND n > 0",
        "clicks WHERE dt <= '${d}' AND end_date > '${d}'",
        "clicks WHERE dt >= '${start_date}' AND dt < '${end_date}'",
        "clicks WHERE dt >= '${day}' AND dt < add_months('${day}', 1)",
        "clicks WHERE dt >= '${month}-01' AND dt < add_months('${month}-01', 1)",
        "clicks WHERE dt >= add_months(trunc('${d}', 'MM'), -1) AND dt < trunc('${d}', 'MM')",
        "clicks WHERE dt BETWEEN '2024-01-01' AND '2024-03-01'",
        "clicks WHERE dt = (SELECT max(dt) FROM clicks WHERE dt <= '${d}')",
        "pings WHERE year = ${year} AND month = ${month}"
      })
  void leavesLookAlikesAlone(String from) {
    assertThat(over("window-rescan", from)).isEmpty();
  }

  @Test
  void saysWhyARescanStaysAsItIs() {
    String window = " WHERE dt > date_sub('${d}', 7)";
    assertThat(over("window-rescan", "flat" + window).get(0).details())
        .containsEntry("incremental", false)
        .containsEntry("reason", "the table is not partitioned by dt");
    assertThat(problems("window-rescan", DDL, "SELECT * FROM clicks" + window).get(0).details())
        .containsEntry("incremental", false)
        .hasEntrySatisfying(
            "reason", reason -> assertThat(reason).asString().contains("nothing-to-summarize"));
  }

  @Test
  void followsAWindowIntoATemporaryView() {
    String sql =
        """
        CREATE TEMPORARY VIEW recent AS SELECT k FROM log WHERE dt BETWEEN date_sub('${d}', 6) AND '${d}';
        SELECT k, count(*) FROM recent GROUP BY k
        """;
    assertThat(problems("window-rescan", "", sql))
        .singleElement()
        .satisfies(problem -> assertThat(problem.statementLine()).isEqualTo(2))
        .satisfies(problem -> assertThat(problem.details()).containsEntry("days", 7));
  }

  @Test
  void pointsIntoTheCteThatHoldsTheWindow() {
    String sql =
        """
        WITH recent AS (
          SELECT k FROM ${source}
          WHERE dt > date_sub('${d}', 7))
        SELECT k, count(*) FROM recent GROUP BY k
        """;
    Problem problem = problems("window-rescan", "", sql).get(0);
    assertThat(problem.location().line()).isEqualTo(3);
    assertThat(problem.statementLine()).isEqualTo(1);
    assertThat(problem.message()).contains("7 days of ${source}", "With no DDL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          window-selects-nothing   | 1 | orders WHERE ds >= date_sub(current_date, 7)
          window-selects-nothing   | 1 | no_ddl WHERE ds >= date_sub('{{ ds_nodash }}', 7)
          window-selects-nothing   | 1 | clicks WHERE dt = {{ ds }}
          window-selects-nothing   | 0 | clicks WHERE dt = ${bizdate}
          window-selects-nothing   | 0 | no_ddl WHERE ds >= date_sub('${d}', 7)
          window-selects-nothing   | 0 | orders WHERE ds >= '${start}' AND ds < '${end}'
          window-selects-nothing   | 0 | orders WHERE ds >= date_format(date_sub(current_date, 7), 'yyyyMMdd')
          window-open-ended        | 1 | clicks WHERE dt > date_sub('${d}', 7)
          window-open-ended        | 0 | clicks WHERE dt > date_sub('${d}', 7) AND dt <= '${d}'
          window-open-ended        | 0 | clicks WHERE dt > date_sub(current_date, 7)
          window-open-ended        | 0 | clicks WHERE dt > date_sub('${d}', 7) AND ${more}
          missing-partition-filter | 1 | clicks
          missing-partition-filter | 1 | clicks WHERE dt = '2024-03-01' OR n > 0
          missing-partition-filter | 0 | clicks WHERE dt = '${d}'
          missing-partition-filter | 0 | (SELECT * FROM clicks) c WHERE c.dt = '${d}'
          missing-partition-filter | 0 | clicks ${filter}
          missing-partition-filter | 0 | shops
          missing-partition-filter | 0 | no_ddl
          """)
  void guardsWindows(String rule, int findings, String from) {
    assertThat(over(rule, from)).hasSize(findings);
  }

  @Test
  void aWindowInsideAnAggregatePrunesNothing() {
    String sql = "SELECT k, sum(if(dt > date_sub('${d}', 7), n, 0)) FROM clicks GROUP BY k";
    assertThat(problems("missing-partition-filter", DDL, sql).get(0).message())
        .contains("only inside");
    assertThat(problems("window-rescan", DDL, sql)).isEmpty();
  }

  @Test
  void aJobMayLookUpAllThatItHasWritten() {
    String sql =
        "INSERT INTO %s PARTITION (dt = '${d}') SELECT c.k, 1 FROM clicks c LEFT ANTI JOIN totals t ON c.k = t.k WHERE c.dt = '${d}'";
    assertThat(problems("missing-partition-filter", DDL, sql.formatted("totals"))).isEmpty();
    assertThat(problems("missing-partition-filter", DDL, sql.formatted("other"))).hasSize(1);
  }

  @Test
  void aFirstLoadMayReadEverything() {
    String first =
        "INSERT OVERWRITE TABLE totals PARTITION (dt = '${d}') SELECT k, sum(n) FROM clicks GROUP BY k;";
    assertThat(problems("window-rescan", DDL, first)).hasSize(1);
    assertThat(problems("window-rescan", DDL, first + slide("clicks", 7))).isEmpty();
  }

  @Test
  void aSlideNeedsItsExpiredDay() {
    String rule = "slide-past-retention";
    assertThat(problems(rule, DDL, slide("clicks", 60))).hasSize(1);
    assertThat(problems(rule, DDL, slide("clicks", 59))).isEmpty();
    String log = "CREATE TABLE log (k STRING) PARTITIONED BY (dt STRING);";
    assertThat(problems(rule, DDL + log, slide("log", 30))).isEmpty();
    String cleanUp =
        "ALTER TABLE log DROP IF EXISTS PARTITION (dt <= '{{ macros.ds_add(ds, -30) }}')";
    assertThat(problems(rule, DDL + log + cleanUp, slide("log", 30))).hasSize(1);
  }

  private static String slide(String source, int days) {
    return """
        INSERT OVERWRITE TABLE totals PARTITION (dt = '${d}')
        SELECT k, sum(n) FROM (
          SELECT k, n FROM totals WHERE dt = date_sub('${d}', 1)
          UNION ALL SELECT k, 1 FROM %1$s WHERE dt = '${d}'
          UNION ALL SELECT k, -1 FROM %1$s WHERE dt = date_sub('${d}', %2$d)) t GROUP BY k
        """
        .formatted(source, days);
  }
}
