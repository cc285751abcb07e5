package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.plan.Strategy;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** State stays right through all that happens to a source, to a job and to state itself. */
class StateTest {
  private static final String JOB =
      "SELECT k, count(*), sum(x) FROM events WHERE dt > date_sub('${today}', 5) AND dt <= '${today}' GROUP BY k";

  private String database;
  private Trial trial;

  @BeforeEach
  void makeSource() {
    database = TestEngine.useNewDatabase(TestEngine.session());
    trial = new Trial(database, Strategy.SLIDE);
    trial.sql(
        """
        CREATE TABLE events (k STRING, x INT, dt STRING) USING CSV PARTITIONED BY (dt);
        INSERT INTO events SELECT concat('k', id DIV 5), id % 9, concat('2024-03-', 10 + id DIV 3) FROM range(0, 36, 1, 1)""");
  }

  @Test
  void readsOnlyNewAndChangedDays() {
    assertThat(partitionsRead("2024-03-15")).isEqualTo(5);
    assertThat(partitionsRead("2024-03-15")).as("a rerun").isZero();
    assertThat(partitionsRead("2024-03-16")).as("the next day").isEqualTo(1);
    trial.sql(
        "INSERT INTO events VALUES ('late', 1, '2024-03-14'); TRUNCATE TABLE events PARTITION (dt = '2024-03-15')");
    assertThat(trial.check(JOB, "2024-03-17").windows().get(0).daysChanged()).isEqualTo(2);
    trial.sql("ALTER TABLE events DROP PARTITION (dt = '2024-03-16')");
    assertThat(partitionsRead("2024-03-17")).as("a dropped day").isZero();
    assertThat(partitionsRead("2024-03-20")).as("after a gap").isEqualTo(3);
    trial.check(JOB, "2024-03-13");
    assertThat(partitionsRead("2024-03-21")).as("after a backfill").isEqualTo(1);
  }

  @Test
  void subtractsADayThatTheSourceNoLongerKeeps() {
    trial.check(JOB, "2024-03-14");
    trial.sql("ALTER TABLE events DROP PARTITION (dt = '2024-03-10')");
    assertThat(explain("2024-03-15").steps().get(1).purpose())
        .endsWith("adding 1 day and taking out 1");
    assertThat(partitionsRead("2024-03-15")).isEqualTo(1);
  }

  @Test
  void seesAFileRewrittenInPlaceAtTheSameSize() throws IOException {
    trial.check(JOB, "2024-03-15");
    Path file = files(source().resolve("dt=2024-03-13"), "part-.*").get(0);
    Files.delete(file.resolveSibling("." + file.getFileName() + ".crc"));
    Files.writeString(file, Files.readString(file).replace('k', 'z'));
    List<String> rows = new ArrayList<>();
    assertThat(trial.run(JOB, "2024-03-15", rows::add).sourcePartitionsRead()).isEqualTo(1);
    assertThat(rows).anyMatch(row -> row.startsWith("z"));
  }

  @Test
  void sharesPartialsBetweenJobsButNotBetweenMeanings() {
    trial.check(JOB, "2024-03-15");
    String respelled =
        "select SUM(e.X), K, count(1) from events e where datediff('${today}', dt) in (0, 1, 3) group by 2";
    assertThat(trial.check(respelled, "2024-03-15").sourcePartitionsRead()).isZero();
    assertThat(
            trial
                .check(JOB.replace("GROUP", "AND x > 2 GROUP"), "2024-03-15")
                .sourcePartitionsRead())
        .isEqualTo(5);
    trial.sql("SET spark.sql.shuffle.partitions = 3; SET today = 2024-03-15");
    assertThat(partitionsRead("2024-03-15")).isZero();
    trial.sql("SET spark.sql.session.timeZone = Asia/Shanghai");
    assertThat(partitionsRead("2024-03-15")).isEqualTo(5);
    trial.sql("ALTER TABLE events SET SERDEPROPERTIES ('nullValue' = '3')");
    assertThat(partitionsRead("2024-03-15")).isEqualTo(5);
  }

  @Test
  void keysStateByTheDefinitionOfADeclaredFunction() {
    trial =
        new Trial(
            database,
            new Options(Strategy.SLIDE, database + "_state", Set.of("shape"), Clock.systemUTC()));
    String job = JOB.replace("sum(x)", "sum(shape(x))");
    for (String type : List.of("generic.GenericUDFAbs", "generic.GenericUDFOPNegative")) {
      trial.sql(
          "CREATE OR REPLACE TEMPORARY FUNCTION shape AS 'org.apache.hadoop.hive.ql.udf."
              + type
              + "'");
      assertThat(trial.check(job, "2024-03-15").windows().get(0).daysRead()).isEqualTo(5);
    }
    for (String body : List.of("v + 1", "v + 2")) {
      trial.sql(
          "DROP TEMPORARY FUNCTION shape; CREATE TEMPORARY FUNCTION shape(v INT) RETURNS INT RETURN "
              + body);
      assertThat(trial.check(job, "2024-03-15").windows().get(0).daysRead()).isEqualTo(5);
    }
  }

  @Test
  void doesNotTakeAUsersFunctionForTheBuiltInOfItsName() {
    trial.check(JOB.replace("sum(x)", "sum(abs(x))"), "2024-03-15");
    trial.sql(
        "CREATE OR REPLACE TEMPORARY FUNCTION abs AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNegative'");
    assertThat(reason(trial.check(JOB.replace("sum(x)", "sum(abs(x))"), "2024-03-15")))
        .isEqualTo(Reason.UNKNOWN_FUNCTION);
  }

  @Test
  void survivesTheLossOfAnyPartOfItself() throws IOException {
    trial.check(JOB, "2024-03-15");
    for (Path file : files(state(), "part-.*")) {
      Files.delete(file);
    }
    assertThat(trial.check(JOB, "2024-03-16").strategy()).isEqualTo("slide");
    for (Path record : files(state(), ".*@.*|[0-9a-f]{32}-1")) {
      Files.writeString(record, "{\"id\":");
    }
    assertThat(trial.check(JOB, "2024-03-17").strategy()).isEqualTo("slide");
    trial.sql("DROP DATABASE " + database + "_state CASCADE");
    assertThat(partitionsRead("2024-03-18")).isEqualTo(5);
  }

  @Test
  void writesOnceOverDamagedStateAndThenHeals() throws IOException {
    trial.check(JOB, "2024-03-15");
    String total = explain("2024-03-15").plan().views().get(0).parts().get(0).piece();
    String folder = explain("2024-03-15").shelf().piece(total).orElseThrow().folder();
    for (Path file : files(state(), "part-.*")) {
      if (file.getParent().endsWith(folder)) {
        Files.write(file, new byte[(int) Files.size(file)]);
      }
    }
    trial.sql("CREATE TABLE target (k STRING, n BIGINT, x BIGINT) USING PARQUET");
    assertThat(reason(trial.run("INSERT INTO target " + JOB, "2024-03-15", row -> {})))
        .isEqualTo(Reason.STEP_FAILED);
    assertThat(trial.sql("SELECT * FROM target"))
        .isEqualTo(trial.sql(JOB.replace("${today}", "2024-03-15")));
    assertThat(trial.check(JOB, "2024-03-15").strategy()).isEqualTo("slide");
  }

  @Test
  void writesOnceWhenStateVanishesDuringItsSteps() {
    trial.sql("CREATE TABLE target (k STRING, n BIGINT, x BIGINT) USING PARQUET");
    Outcome outcome =
        runDuring(
            "running total",
            "INSERT INTO target " + JOB,
            () -> FileUtils.deleteQuietly(state().toFile()));
    assertThat(reason(outcome)).isEqualTo(Reason.STEP_FAILED);
    assertThat(trial.sql("SELECT * FROM target"))
        .isEqualTo(trial.sql(JOB.replace("${today}", "2024-03-15")));
  }

  @Test
  void publishesNoDayThatChangedWhileItWasRead() {
    Outcome outcome =
        runDuring(
            "partials",
            JOB,
            () -> trial.sql("INSERT INTO events VALUES ('late', 1, '2024-03-14')"));
    assertThat(reason(outcome)).isEqualTo(Reason.SOURCE_CHANGED);
    assertThat(explain("2024-03-15").situation().missingDays())
        .extracting(SourceDay::name)
        .containsExactly("2024-03-14");
    assertThat(partitionsRead("2024-03-15")).isEqualTo(1);
  }

  @Test
  void runsTheOriginalWhenAPartialFailsOnRowsThatItNeverEvaluates() {
    trial.sql("SET spark.sql.ansi.enabled = true");
    String job = JOB.replace("sum(x)", "sum(if(dt = '${today}', 100 DIV x, 0))");
    assertThat(reason(trial.check(job, "2024-03-15"))).isEqualTo(Reason.STEP_FAILED);
  }

  @Test
  void doesNotSkipADayWhoseDecimalSumOverflows() {
    String job =
        "SELECT sum(CAST(if(k = 'k2', repeat('9', 38), '1') AS DECIMAL(38,0))) FROM events WHERE dt <= '${today}'";
    List<String> rows = new ArrayList<>();
    assertThat(reason(trial.run(job, "2024-03-15", rows::add))).isEqualTo(Reason.STEP_FAILED);
    assertThat(rows).containsExactly("NULL");
  }

  @Test
  void readsACachedTableFromItsCache() {
    trial.sql("CACHE TABLE events");
    try {
      assertThat(reason(trial.check(JOB, "2024-03-15"))).isEqualTo(Reason.UNSUPPORTED_TABLE);
    } finally {
      trial.sql("UNCACHE TABLE events");
    }
  }

  @Test
  void reclaimsWhatLeftTheWindowAndThenWhatNoJobUses() throws IOException {
    for (int day = 14; day <= 21; day++) {
      later(Duration.ofDays(day)).run(JOB, "2024-03-" + day, row -> {});
    }
    // Three runs name seven days and three totals. The day and total before those are in grace.
    assertThat(files(state(), ".*@.*")).hasSize(12);
    assertThat(files(state(), "part-.*").stream().map(Path::getParent).distinct()).hasSize(12);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state())))
        .isEqualTo("rwx------");
    for (int day : List.of(60, 62)) {
      new Runner(trial.session(), optionsAfter(Duration.ofDays(day)), step -> {}).sweep();
    }
    assertThat(files(state(), ".*"))
        .extracting(file -> file.getFileName().toString())
        .containsExactly("swept");
    assertThat(trial.sql("SELECT count(*) FROM events")).containsExactly("36");
  }

  @Test
  void autoKeepsNoStateForASmallSourceAndExplainWritesNone() {
    assertThat(reason(new Trial(database, Strategy.AUTO).check(JOB, "2024-03-15")))
        .isEqualTo(Reason.SMALL_SOURCE);
    assertThat(explain("2024-03-15").situation().missingDays()).hasSize(5);
    assertThat(trial.sql("SHOW DATABASES LIKE '" + database + "_state'")).isEmpty();
  }

  private long partitionsRead(String today) {
    Outcome outcome = trial.check(JOB, today);
    assertThat(outcome.strategy()).as("%s", outcome).isEqualTo("slide");
    return outcome.sourcePartitionsRead();
  }

  private WindowPlan explain(String today) {
    return new Runner(trial.session(), optionsAfter(Duration.ZERO), step -> {})
        .explain(Trial.bind(JOB, today).get(0))
        .windows()
        .get(0);
  }

  private Outcome runDuring(String step, String job, Runnable mishap) {
    Consumer<String> progress =
        purpose -> {
          if (purpose.contains(step)) {
            mishap.run();
          }
        };
    return new Runner(trial.session(), optionsAfter(Duration.ZERO), progress)
        .run(Trial.bind(job, "2024-03-15").get(0), row -> {});
  }

  private Trial later(Duration time) {
    return new Trial(database, optionsAfter(time));
  }

  private Options optionsAfter(Duration time) {
    return new Options(
        Strategy.SLIDE, database + "_state", Set.of(), Clock.offset(Clock.systemUTC(), time));
  }

  private static Reason reason(Outcome outcome) {
    return outcome.mainReason().orElseThrow().reason();
  }

  private Path source() {
    return TestEngine.WAREHOUSE.resolve("tables/" + database + ".db/events");
  }

  private Path state() {
    return TestEngine.WAREHOUSE.resolve("tables/" + database + "_state.db/_windrow");
  }

  private static List<Path> files(Path folder, String name) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> file.getFileName().toString().matches(name))
          .toList();
    }
  }
}
