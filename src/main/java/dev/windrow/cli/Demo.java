package dev.windrow.cli;

import dev.windrow.engine.Session;
import dev.windrow.plan.Strategy;
import dev.windrow.run.Options;
import dev.windrow.run.Outcome;
import dev.windrow.run.Runner;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Variables;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The scenes of {@code windrow demo}. */
final class Demo {
  private static final String JOB =
      """
      INSERT OVERWRITE TABLE query_clicks PARTITION (dt = '${today}')
      SELECT query, count(1) AS clicks, sum(dwell) AS dwell
      FROM clicks
      WHERE dt > date_sub('${today}', 60) AND dt <= '${today}'
      GROUP BY query""";

  private static final String ROW = "%-34s %-9s %9s %8s %8s  %s%n";

  private final Session session;
  private final PrintWriter out;

  Demo(Session session, PrintWriter out) {
    this.session = session;
    this.out = out;
  }

  /** Returns whether every run gave the original's rows. */
  boolean play(int rowsADay) {
    say(String.format(Locale.ROOT, "Making 63 days of %,d clicks each...", rowsADay));
    makeWarehouse(rowsADay);
    say("\nThe job, which Windrow runs unchanged:\n\n" + JOB.indent(4));
    out.printf(ROW, "", "strategy", "days read", "CPU", "time", "");
    boolean equal = scene("2024-03-01, the first run", "2024-03-01");
    equal &= scene("2024-03-02", "2024-03-02");
    sql(
        "INSERT OVERWRITE TABLE clicks PARTITION (dt = '2024-02-10')"
            + " SELECT concat('restated ', id % 100), 7 FROM range(1000)");
    equal &= scene("2024-03-03, 02-10 was restated", "2024-03-03");
    say(
        "\nCPU is that of Spark's executors. Windrow's figures count every step, the upkeep of its state too.");
    return equal;
  }

  private void makeWarehouse(int rowsADay) {
    sql(
        "CREATE TABLE clicks (query STRING, dwell INT, dt STRING) USING PARQUET PARTITIONED BY (dt)");
    sql(
        """
        INSERT INTO clicks
        SELECT concat('query ', CAST(exp(rand(1) * ln(5000)) AS INT)), CAST(rand(2) * 600 AS INT),
               CAST(date_add(DATE '2024-01-01', CAST(id DIV %d AS INT)) AS STRING)
        FROM range(0, %d, 1, 63)"""
            .formatted(rowsADay, 63L * rowsADay));
    for (String table : List.of("query_clicks", "expected")) {
      sql(
          "CREATE TABLE "
              + table
              + " (query STRING, clicks BIGINT, dwell BIGINT) PARTITIONED BY (dt STRING) STORED AS PARQUET");
    }
  }

  private boolean scene(String title, String today) {
    Outcome original = run(JOB.replace("query_clicks", "expected"), today, Strategy.FULL);
    print(title, original, "");
    Outcome windrow = run(JOB, today, Strategy.INCREMENTAL);
    List<String> ours = sql("SELECT * FROM query_clicks WHERE dt = '" + today + "'");
    boolean equal = ours.equals(sql("SELECT * FROM expected WHERE dt = '" + today + "'"));
    print(
        "",
        windrow,
        String.format(Locale.ROOT, "%,d rows, %s", ours.size(), equal ? "equal" : "DIFFERENT"));
    return equal;
  }

  private Outcome run(String job, String today, Strategy strategy) {
    MappedText text = MappedText.of(new SourceFile("demo", job));
    MappedText statement = new Variables(Map.of("today", today), Map.of()).bind(text);
    return new Runner(session, Options.of(strategy), step -> {}).run(statement, row -> {});
  }

  private void print(String title, Outcome outcome, String remark) {
    out.printf(
        ROW,
        title,
        outcome.windows().isEmpty() ? "original" : outcome.strategy(),
        outcome.windows().isEmpty()
            ? outcome.sourcePartitionsRead()
            : outcome.windows().get(0).daysRead(),
        String.format(Locale.ROOT, "%.1f s", outcome.usage().cpuSeconds()),
        String.format(Locale.ROOT, "%.1f s", outcome.wallSeconds()),
        remark);
    out.flush();
  }

  private List<String> sql(String statement) {
    List<String> rows = new ArrayList<>();
    session.execute(statement, rows::add);
    rows.sort(Comparator.naturalOrder());
    return rows;
  }

  private void say(String text) {
    out.println(text);
    out.flush();
  }
}
