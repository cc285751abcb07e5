package dev.windrow.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementsTest {
  @Test
  void cutsOnlyAtSemicolonsInCode() {
    assertThat(
            texts(
                "SELECT ';', \"\\\";\", `a;b` -- it's; here\nFROM t; /* ; /* ; */ ; */ SELECT r'\\';SELECT /*+ H */ 3"))
        .containsExactly(
            "SELECT ';', \"\\\";\", `a;b` -- it's; here\nFROM t",
            "SELECT r'\\'",
            "SELECT /*+ H */ 3");
  }

  @Test
  void leavesAnUnclosedQuoteForTheEngineToReport() {
    assertThat(texts("SELECT 1; SELECT 'a; SELECT 2"))
        .containsExactly("SELECT 1", "SELECT 'a; SELECT 2");
  }

  @Provide
  Arbitrary<List<String>> scripts() {
    return Arbitraries.of(
            "SELECT 1", "SELECT '分;号'\nFROM t", "USE `a``;`", "SELECT 'two\nlines' -- 注释\n, 2")
        .list()
        .ofMaxSize(5);
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  @Property(seed = "1", tries = 200)
  void theWayAFileIsSavedChangesNeitherStatementsNorLines(
      @ForAll("scripts") List<String> statements,
      @ForAll("lineEnds") String lineEnd,
      @ForAll boolean hasMark,
      @ForAll boolean hasLastSemicolon) {
    String clean =
        statements.stream().map(statement -> "-- 每日\n" + statement).collect(joining(";\n"));
    String saved =
        (hasMark ? "\uFEFF" : "") + clean.replace("\n", lineEnd) + (hasLastSemicolon ? ";;" : "");
    assertThat(texts(saved)).isEqualTo(statements);
    assertThat(lines(saved)).isEqualTo(lines(clean));
  }

  @Test
  void namesTheEncodingWhenAFileIsInAnother(@TempDir Path folder) throws IOException {
    Charset gbk = Charset.forName("GBK");
    Path file = Files.writeString(folder.resolve("job.sql"), "-- 每日汇总", gbk);
    assertThatThrownBy(() -> SourceFile.read(file, StandardCharsets.UTF_8))
        .hasMessageContaining("job.sql: the file is not UTF-8 text");
    assertThat(SourceFile.read(file, gbk).text()).isEqualTo("-- 每日汇总");
  }

  private static List<String> texts(String script) {
    return split(script).stream().map(MappedText::text).toList();
  }

  private static List<Integer> lines(String script) {
    return split(script).stream()
        .map(statement -> statement.locate(statement.text().length() - 1).line())
        .toList();
  }

  private static List<MappedText> split(String script) {
    return Statements.of(MappedText.of(new SourceFile("job.sql", script)));
  }
}
