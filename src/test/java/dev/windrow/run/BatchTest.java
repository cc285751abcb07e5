package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.script.DateRange;
import dev.windrow.script.DateVariable;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.UserError;
import dev.windrow.script.Variables;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest {
  @Test
  void bindsEverySpellingOfAVariable() {
    assertThat(
            bound(
                "SELECT ${a}, ${hivevar:a}, ${hiveconf:a}, $a, ${b}, '$ab', '$.a' -- ${unbound}\n, 0"))
        .containsExactly("SELECT 1, 1, 1, 1, 2, '$ab', '$.a' -- ${unbound}\n, 0");
  }

  @Test
  void seesWhatEarlierStatementsSet() {
    assertThat(bound("SET hivevar:x = ${a}0; set hiveconf:y=${x}; SELECT ${x}, ${hiveconf:y}"))
        .containsExactly("SET hivevar:x = 10", "set y=10", "SELECT 10, 10");
  }

  @Test
  void refusesAnUnboundVariableBeforeAnyJobIsHandedOut() {
    Batch batch =
        batch(List.of("SELECT 1", "SELECT 1;\n\nSELECT '${missing}'"), "2024-03-01..2024-03-02");
    assertThatThrownBy(batch::jobs)
        .isInstanceOf(UserError.class)
        .hasMessageStartingWith("job.sql:3: ${missing} has no value");
  }

  @Test
  void refusesVariablesWithoutEnd() {
    Variables variables = new Variables(Map.of("x", "${x}${x}"), Map.of());
    assertThatThrownBy(
            () -> variables.bind(MappedText.of(new SourceFile("job.sql", "SELECT ${x}"))))
        .hasMessageContaining("without end");
  }

  @Test
  void runsEveryFileForOneDayBeforeTheNext() {
    assertThat(batch(List.of("A ${day}", "B ${hiveconf:day}"), "2024-02-29..20240301").jobs())
        .extracting(job -> job.statements().get(0).text())
        .containsExactly("A 20240229", "B 20240229", "A 20240301", "B 20240301");
  }

  @Test
  void followsSourceAndStopsAtExit(@TempDir Path folder) throws IOException {
    Path included = Files.writeString(folder.resolve("other.sql"), "SELECT ${b};");
    assertThat(bound("SOURCE " + included + "; exit; SELECT 3")).containsExactly("SELECT 2");
    Files.writeString(included, "source " + included);
    assertThatThrownBy(() -> bound("source " + included))
        .hasMessageContaining("other.sql:1: files source each other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"d:YYYY-MM-dd", "d:yyyy-mm-dd", "d:yyyyMMDD", "d:bad"})
  void refusesDatePatternsThatWouldMislead(String variable) {
    assertThatThrownBy(() -> DateVariable.parse(variable)).isInstanceOf(UserError.class);
  }

  private static List<String> bound(String script) {
    return batch(List.of(script), "2024-03-01").jobs().iterator().next().statements().stream()
        .map(MappedText::text)
        .toList();
  }

  private static Batch batch(List<String> scripts, String dates) {
    return new Batch(
        List.of(),
        scripts.stream().map(script -> new SourceFile("job.sql", script)).toList(),
        StandardCharsets.UTF_8,
        Map.of("a", "1"),
        Map.of("b", "2"),
        DateRange.parse(dates).days(),
        List.of(DateVariable.parse("day:yyyyMMdd")));
  }
}
