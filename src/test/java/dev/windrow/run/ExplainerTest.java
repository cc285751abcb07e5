package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.plan.Strategy;
import dev.windrow.report.ExplainText;
import dev.windrow.script.SourceFile;
import dev.windrow.window.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainerTest {
  private static Trial trial;
  private static String database;

  @BeforeAll
  static void makeSource() {
    database = TestEngine.useNewDatabase(TestEngine.session());
    trial = new Trial(database, Strategy.SLIDE);
    trial.sql(
        """
        CREATE TABLE events (k INT, dt STRING) USING PARQUET PARTITIONED BY (dt);
        INSERT INTO events SELECT id % 2, concat('2024-02-', 10 + id) FROM range(0, 6, 1, 1)""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          dt BETWEEN date_sub('${today}', 29) AND '${today}'             | 30 days, ending on the run date
          datediff('${today}', dt) BETWEEN 1 AND 7                       | 7 days, ending the day before the run date
          dt >= date_add('${today}', -30)                                | 31 days, and any day after the run date
          dt >= '${start}' AND dt <= '${today}'                          | 10 days, ending on the run date
          datediff('${today}', dt) IN (0, 2, 7)                          | a list of 3 days, ending on the run date
          dt >= date_trunc('week', '${today}') AND dt <= '${today}'      | the week to date, ending on the run date
          dt >= trunc('${today}', 'MM') AND dt <= '${today}'             | the month to date, ending on the run date
          dt >= trunc('${today}', 'QUARTER') AND dt <= '${today}'        | the quarter to date, ending on the run date
          dt >= date_trunc('week', date_sub('${today}', 7)) AND dt <= '${today}' | 11 days, ending on the run date
          dt <= '${today}'                                               | all history, ending on the run date
          dt >= '2022-06-01' AND dt <= '${today}'                        | all days since 2022-06-01, ending on the run date
          """)
  void putsTheWindowInWords(String test, String words) {
    assertThat(
            explain("SELECT count(*) FROM events WHERE " + test).get(0).windows().get(0).window())
        .isEqualTo(words);
  }

  @Test
  void showsMissingAndStaleDaysAndTheSteps() {
    String job =
        "SELECT k, sum(k) FROM events WHERE dt > date_sub('${today}', 5) AND dt <= '${today}' GROUP BY k";
    trial.check(job, "2024-02-14");
    trial.sql("INSERT INTO events VALUES (1, '2024-02-12')");
    Explanation explanation = explain(job).get(0);
    Explanation.ExplainedWindow window = explanation.windows().get(0);
    assertThat(window.missingDays()).containsExactly("2024-02-15");
    assertThat(window.staleDays()).containsExactly("2024-02-12");
    assertThat(window.statePieces()).isEqualTo(6);
    assertThat(ExplainText.of(explanation))
        .contains(
            "> slide",
            "latest         does not fit",
            "WHERE (dt IN ('2024-02-12', '2024-02-15'))",
            "-- Then the statement");
  }

  @Test
  void namesARefusalWithItsPlaceAndExecutesNoWrite() {
    List<Explanation> explanations =
        explain(
            """
            CREATE TEMPORARY VIEW recent AS SELECT * FROM events WHERE dt <= '${today}';
            DROP TABLE events;
            CREATE TABLE made AS SELECT count(*) AS n
            FROM recent WHERE rand() < 0.5""");
    assertThat(explanations)
        .singleElement()
        .extracting(Explanation::refusals)
        .isEqualTo(
            List.of(
                new Explanation.Refused(
                    "unknown-function",
                    database + ".events",
                    "job.sql",
                    4,
                    19,
                    "rand() is not known to be pure",
                    Reason.UNKNOWN_FUNCTION.remedy())));
    assertThat(trial.sql("SHOW TABLES")).containsExactly("events");
  }

  @Test
  void pointsIntoTheCteThatHoldsTheCause() {
    String job = "WITH a AS (\nSELECT * FROM events\nWHERE rand() < 1)\nSELECT count(*) FROM a";
    assertThat(explain(job).get(0).refusals())
        .extracting(Explanation.Refused::line)
        .containsExactly(3);
  }

  @Test
  void everyReasonIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("docs/incremental.md"));
    assertThat(Reason.values()).allMatch(reason -> manual.contains("| `" + reason + "` |"));
  }

  private static List<Explanation> explain(String script) {
    Options options = new Options(Strategy.SLIDE, database + "_state", Set.of(), Clock.systemUTC());
    Batch.Job job =
        new Batch.Job(
            new SourceFile("job.sql", script),
            LocalDate.parse("2024-02-15"),
            Trial.bind(script, "2024-02-15"));
    return new Explainer(new Trial(database, options).session(), options).explain(job);
  }
}
