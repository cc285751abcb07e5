package dev.windrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  private static final String OPEN =
      "SELECT k, count(*) FROM t WHERE dt > date_sub('${d}', 7) GROUP BY k";
  private static final String CLOSED = OPEN.replace("7)", "7) AND dt <= '${d}'");

  @TempDir Path folder;

  private record Outcome(int status, String out, String err) {
    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(out);
    }
  }

  private Outcome check(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.execute(
            folder.resolve("windrow.toml"),
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.concat(Stream.of("check"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new));
    return new Outcome(status, out.toString(), err.toString());
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void ranksFindingsAndPointsAtThem() throws IOException {
    write("a.sql", CLOSED);
    write("jobs/load", "#!/bin/bash\nhive -e \"\n" + CLOSED.replace("7", "90") + "\"");
    write(".git/b.sql", OPEN);
    write("notes.txt", OPEN);
    Outcome outcome = check(folder);
    assertThat(outcome.status).isEqualTo(1);
    assertThat(outcome.out)
        .containsSubsequence(
            "load:3:33: window-rescan", "90 days", "   | " + " ".repeat(32) + "^^^", "a.sql:1:33");
    assertThat(outcome.err).contains("2 findings in 2 statements of 2 files", "No DDL");
  }

  @Test
  void listsWhatItCannotReadAndGoesOn() throws IOException {
    write("a.sql", "SELECT 1;\nSELECT a\nFROM t WHERE WHERE x y;\n" + CLOSED);
    write("deep.sql", "SELECT " + "(".repeat(501) + "1" + ")".repeat(501));
    Path gbk =
        Files.writeString(folder.resolve("gbk.sql"), "-- 用户\nSELECT 1", Charset.forName("GBK"));
    JsonNode result = check(folder, "--format", "json").json();
    assertThat(result.get("statements").asInt()).isEqualTo(4);
    assertThat(result.get("unreadable").findValuesAsText("line")).containsExactly("3", "1", "1");
    assertThat(result.get("unreadable").toString()).contains("500 levels", "--encoding");
    assertThat(result.at("/findings/0/statementLine").asInt()).isEqualTo(4);
    assertThat(result.at("/findings/0/incremental").asBoolean()).isTrue();
    assertThat(check(gbk).status).isEqualTo(2);
    assertThat(check(gbk).err).contains("No findings", "1 file could not be checked");
    assertThat(check(gbk, "--encoding", "GBK").status).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT /*+ COALESCE(${n}) */ ${columns} FROM ${db}.t_${suffix} LIMIT ${top}",
        "INSERT OVERWRITE TABLE ${t} PARTITION (dt = ${d}, ${more}) SELECT 1 FROM u x ${filter}",
        "SELECT a FROM t WHERE b IN (${list}) AND c > current_date - INTERVAL ${n} DAYS",
        "SELECT a FROM t WHERE 1 = 1 {% if params.x %} AND b = {{ params.b }} {% endif %}",
        "ADD JAR ${jar}; !echo hello; dfs -ls /; ALTER TABLE t DROP PARTITION (dt < '${d}')"
      })
  void readsVariablesAnywhere(String sql) throws IOException {
    assertThat(check(write("a.hql", sql), "--format", "json").json().get("unreadable")).isEmpty();
  }

  @Test
  void fixesOnlyWhenAskedAndKeepsTheFile() throws IOException {
    String script = "\uFEFF#!/bin/sh\r\n# 用户\r\nhive -e \"" + OPEN + "\"\r\n";
    Path file = write("a.sh", script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
    Path link = Files.createSymbolicLink(folder.resolve("b.sh"), file);
    assertThat(check(link, "--diff", "--unsafe-fixes").out).contains("+hive -e \"" + CLOSED);
    check(link, "--fix");
    assertThat(file).hasContent(script);
    assertThat(check(link, "--fix", "--unsafe-fixes").err).contains("1 fix in 1 file applied");
    assertThat(Files.readString(file)).isEqualTo(script.replace(OPEN, CLOSED));
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rwxr-x---");
    assertThat(check(link, "--diff", "--unsafe-fixes").status).isZero();
  }

  @Test
  void fixesStandardInputToStandardOutput() {
    InputStream original = System.in;
    try {
      System.setIn(new ByteArrayInputStream(OPEN.getBytes(StandardCharsets.UTF_8)));
      assertThat(check("-", "--fix", "--unsafe-fixes").out).isEqualTo(CLOSED);
    } finally {
      System.setIn(original);
    }
  }

  @Test
  void rulesCanBeSilenced() throws IOException {
    Path file = write("a.sql", "-- noqa: window-rescan\n" + OPEN + ";\n\n" + OPEN + "; -- NOQA\n");
    assertThat(check(file).out)
        .contains("a.sql:2:33: window-open-ended")
        .doesNotContain("rescan:", ":4:");
    assertThat(check(file, "--ignore", "window-open-ended").status).isZero();
    assertThat(check(file, "--select", "window-rescan").status).isZero();
    assertThat(check(file, "--select", "nope").err).contains("no rule 'nope'", "window-rescan");
  }

  @Test
  void aBaselineHidesOnlyWhatItLists() throws IOException {
    Path baseline = folder.resolve("baseline.json");
    write("a.sql", CLOSED + ";\nnot sql;");
    assertThat(check(folder, "--write-baseline", baseline).status).isZero();
    write("a.sql", "not sql;\n\n" + CLOSED.replace(" WHERE", "\nWHERE"));
    assertThat(check(folder, "--baseline", baseline).status).isZero();
    write("a.sql", CLOSED + ";\n" + CLOSED);
    assertThat(check(folder, "--baseline", baseline).err).contains("1 finding in", "hides 1");
    Files.writeString(baseline, "{\"version\": 2, \"findings\": []}");
    assertThat(check(folder, "--baseline", baseline).err).contains("not a baseline of version 1");
  }

  @Test
  void sarifFitsItsSchema() throws IOException {
    write("a b/用户.sql", OPEN + ";\nnot sql");
    JsonNode sarif = check(folder, "--format", "sarif").json();
    try (InputStream schema = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      assertThat(
              JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                  .getSchema(schema)
                  .validate(sarif))
          .isEmpty();
    }
    assertThat(sarif.at("/runs/0/results")).hasSize(2);
    assertThat(sarif.at("/runs/0/results/1/fixes")).hasSize(1);
    assertThat(sarif.at("/runs/0/invocations/0/toolExecutionNotifications")).hasSize(1);
  }

  @Test
  void theReportKeepsSqlAsText() throws IOException {
    Path report = folder.resolve("report.html");
    check(write("a.sql", OPEN + " -- <script>alert(1)</script>"), "--report", report);
    assertThat(report)
        .content()
        .contains("class=\"bar incremental\"", "class=\"added\"", "&lt;script&gt;")
        .doesNotContain("<script", "http");
  }

  @Test
  void explainsARule() {
    assertThat(check("--explain", "window-rescan").out).contains("## window-rescan", "Evidence");
  }
}
