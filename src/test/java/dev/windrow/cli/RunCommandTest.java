package dev.windrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.windrow.TestEngine;
import dev.windrow.engine.Usage;
import dev.windrow.report.RunReport;
import dev.windrow.run.Outcome;
import dev.windrow.script.Location;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code windrow run} as a process of its own, since a JVM holds only one Spark. */
class RunCommandTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  @Test
  void runsFilesOverDatesAndReportsOnThem() throws Exception {
    Files.writeString(
        folder.resolve("setup.sql"),
        """
        CREATE TABLE IF NOT EXISTS t (k STRING) PARTITIONED BY (dt STRING) STORED AS PARQUET;
        INSERT INTO t PARTITION (dt = '${day}') VALUES ('手机'), (NULL);
        SET spark.sql.session.timeZone=Asia/Tokyo;
        SELECT k,
               secret_${password} FROM t""");
    Files.writeString(
        folder.resolve("job.sql"),
        "\uFEFF-- 每日\r\nSET x=1;\r\nselect k, count(*), current_timezone() from T where dt <= '$day' group by k order by k");
    Files.writeString(
        folder.resolve("windrow.toml"),
        "date-var = ['day']\n[run]\nstrategy = 'daily'\nconf.spark.sql.shuffle.partitions = 1");

    Result result =
        windrow(
            "run",
            "setup.sql",
            "job.sql",
            "--date",
            "2024-02-29..2024-03-01",
            "--keep-going",
            "--report",
            "report.json",
            "-d",
            "password=x");

    assertThat(result.status).as(result.err).isEqualTo(2);
    assertThat(result.out).isEqualTo("NULL\t1\tUTC\n手机\t1\tUTC\nNULL\t2\tUTC\n手机\t2\tUTC\n");
    assertThat(result.err)
        .contains(
            "using the embedded warehouse in",
            "windrow: setup.sql:5: [UNRESOLVED_COLUMN",
            "job.sql:3 2024-03-01: daily: read 2 of 2 days of default.t")
        .doesNotContain("\tat ", "WARN");
    JsonNode statements =
        new ObjectMapper().readTree(folder.resolve("report.json").toFile()).get("statements");
    JsonNode last = statements.get(statements.size() - 1);
    assertThat(List.of("file", "line", "strategy", "sourcePartitionsRead"))
        .map(field -> last.get(field).asText())
        .containsExactly("job.sql", "3", "daily", "2");
    assertThat(last.get("cpuSeconds").asDouble()).isPositive();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "setup.sql", "job.sql", "windrow.toml", "report.json", "warehouse");
  }

  @Test
  void saysPlainlyThatAWarehouseIsInUse() throws Exception {
    Result result =
        windrow("run", "-e", "SELECT 1", "--warehouse", TestEngine.WAREHOUSE.toString());
    assertThat(result.status).isEqualTo(2);
    assertThat(result.err).contains("is in use by another process").hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          | run absent.sql | absent.sql: no such file
          | run -e ${x} | -e:1: ${x} has no value
          | run -e x --date 2024-02-30 --date-var d | is no date
          | run -e x --date 2024-03-01 | --date needs --date-var
          | run -e x --strategy fast | --strategy
          stratgy = 1 | run -e x | windrow.toml: there is no option --stratgy
          strategy = | run -e x | windrow.toml:1:
          """)
  void refusesBadInputBeforeTheEngineStarts(String config, String arguments, String message)
      throws IOException {
    Path file = Files.writeString(folder.resolve("windrow.toml"), Objects.toString(config, ""));
    StringWriter err = new StringWriter();
    assertThat(
            Main.execute(
                file,
                new PrintWriter(new StringWriter()),
                new PrintWriter(err),
                arguments.split(" ")))
        .isEqualTo(2);
    assertThat(err.toString()).startsWith("windrow: ").contains(message);
  }

  @Test
  void theHtmlReportKeepsAFileNameText() {
    Outcome outcome =
        new Outcome(new Location("<b>.sql", 3, 1), List.of(), List.of(), Usage.NONE, 1);
    assertThat(new RunReport(List.of(RunReport.Entry.of(outcome, null))).html())
        .contains("&lt;b&gt;.sql:3");
  }

  private Result windrow(String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "@" + Path.of("bin/jvm.options").toAbsolutePath(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.timezone=UTC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    Path err = Files.createTempFile(TestEngine.WAREHOUSE, "stderr", ".txt");
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Result(process.waitFor(), out, Files.readString(err));
  }
}
