package dev.windrow.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Dialect;
import dev.windrow.engine.Session;
import dev.windrow.script.MappedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Safe fixes give the same rows, names and types on Spark. */
class SafeFixesTest {
  private static final List<String> KEYS = List.of("channel", "c.query", "dwell % 2", "dt");
  private static final List<String> AGGREGATES =
      List.of(
          "count(*)",
          "count(dwell)",
          "sum(amount)",
          "sum(dwell) / 2",
          "avg(dwell)",
          "max(amount)",
          "sum(if(dwell > 5, amount, 0))",
          "count_if(sku_id = 1)");
  private static final List<String> FILTERS =
      List.of("true", "dwell > 9999", "dt = '${today}' OR dwell < 5");

  private static final Session SESSION = TestEngine.session();

  static {
    SampleTables.views().forEach(view -> TestEngine.rows(SESSION, view));
  }

  static Stream<Fixture> safeFixes() {
    return Fixture.all().filter(Fixture::isSafe);
  }

  @ParameterizedTest
  @MethodSource("safeFixes")
  void fixtureKeepsItsResult(Fixture fixture) {
    assertSameResult(fixture.dialect(), fixture.before(), fixture.after());
  }

  @Property(tries = 15, seed = "4", shrinking = ShrinkingMode.OFF)
  void twoStagesKeepTheResult(@ForAll Random random) {
    List<String> keys = some(KEYS, random, 2);
    boolean cube = random.nextBoolean();
    List<String> items = new ArrayList<>(keys);
    items.addAll(some(AGGREGATES, random, 3));
    if (!cube) {
      items.add("count(DISTINCT user_id), count(DISTINCT if(sku_id < 3, user_id, NULL))");
    }
    String before =
        "SELECT %s FROM clicks c WHERE %s GROUP BY %s%s"
            .formatted(
                String.join(", ", items),
                some(FILTERS, random, 1).get(0),
                String.join(", ", keys),
                cube ? " WITH CUBE" : "");
    Rule rule = Rules.named(cube ? "aggregate-before-cube" : "several-distincts").orElseThrow();
    CheckedScript script =
        new CheckedScript(List.of(rule), Dialect.SPARK3, SampleTables.catalog(), before);

    assertThat(script.firstFix())
        .as(before)
        .hasValueSatisfying(fix -> assertThat(fix.safe()).isTrue());
    assertSameResult(Dialect.SPARK3, before, script.fixed());
  }

  private static List<String> some(List<String> choices, Random random, int count) {
    List<String> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }

  private static void assertSameResult(Dialect dialect, String before, String after) {
    if (!before.startsWith("INSERT")) {
      assertThat(columns(dialect, query(after)))
          .as(after)
          .isEqualTo(columns(dialect, query(before)));
    }
    assertThat(TestEngine.rows(SESSION, query(after)))
        .as(after)
        .isEqualTo(TestEngine.rows(SESSION, query(before)));
  }

  /** The query of the last statement, with a different value for each variable. */
  private static String query(String script) {
    String bound = script.replace("${today}", "2024-03-01").replace("${yesterday}", "2024-02-29");
    List<MappedText> statements = TestEngine.statements(bound);
    return statements.get(statements.size() - 1).text().replaceFirst("^INSERT INTO \\w+", "");
  }

  /** Hive names an item without an alias by its position, where Spark spells it out. */
  private static List<Column> columns(Dialect dialect, String query) {
    List<Column> columns = SESSION.columnsOf(query).orElseThrow();
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                dialect.isSpark() || !columns.get(i).name().contains("(")
                    ? columns.get(i)
                    : new Column("_c" + i, columns.get(i).type()))
        .toList();
  }
}
