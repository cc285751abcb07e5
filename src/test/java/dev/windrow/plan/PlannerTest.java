package dev.windrow.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.engine.Session;
import dev.windrow.script.MappedText;
import dev.windrow.state.Inventory;
import dev.windrow.state.JobHistory;
import dev.windrow.state.Piece;
import dev.windrow.state.Sizes;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Day;
import dev.windrow.window.DayTests;
import dev.windrow.window.Layout;
import dev.windrow.window.Scan;
import dev.windrow.window.Split;
import dev.windrow.window.Splitter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cost model, on sizes like those of the benchmark. */
class PlannerTest {
  private static final String WINDOW = " FROM t WHERE dt > date_sub('2024-03-01', 60) ";
  private static final Inventory EMPTY =
      new Inventory() {
        @Override
        public Set<String> ids() {
          return Set.of();
        }

        @Override
        public Optional<Piece> piece(String id) {
          return Optional.empty();
        }
      };

  private static final Session SESSION = TestEngine.session();

  @BeforeAll
  static void makeSource() {
    TestEngine.useNewDatabase(SESSION);
    TestEngine.rows(
        SESSION,
        "CREATE TABLE t (k STRING, u INT, x INT, dt STRING) USING PARQUET PARTITIONED BY (dt)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k, count(*), sum(x) | 3000000 | 90000  | 0.02 | slide
          k, count(*), sum(x) | 3000000 | 900000 | 0.66 | slide
          k, min(x), max(x)   | 3000000 | 90000  | 0.02 | blocks
          k, min(x), max(x)   | 3000000 | 10     | 0    | blocks
          k, min(x), max(x)   | 200000  | 200000 | 1    | full
          k, count(*), sum(x) | 200000  | 200000 | 0.1  | slide
          k, count(*), sum(x) | 20000   | 100    | 0    | full
          """)
  void autoChoosesByMeasuredSizes(
      String items, int rows, int keys, double exponent, String strategy) {
    assertThat(choice(items, rows, new Sizes.Growth(keys, exponent), "")).isEqualTo(strategy);
  }

  @Test
  void aChoiceSurvivesSizesThatWobble() {
    for (int rows = 50_000; rows < 400_000; rows += 10_000) {
      Sizes.Growth growth = new Sizes.Growth(1000, 0.1);
      String first = choice("k, sum(x)", rows, growth, "");
      assertThat(choice("k, sum(x)", rows * 1.05, growth, first)).isEqualTo(first);
      assertThat(choice("k, sum(x)", rows / 1.05, growth, first)).isEqualTo(first);
    }
  }

  @Test
  void runsThatShareNothingAreCountedUntilOneDoes() {
    JobHistory history = JobHistory.NONE;
    List<Integer> counts = new ArrayList<>();
    for (int first : List.of(10, 14, 18, 19)) {
      List<String> days =
          IntStream.range(first, first + 4).mapToObj(day -> "2024-03-" + day).toList();
      counts.add(history.fruitless("key", days));
      history =
          history.plus(
              new JobHistory.Run(
                  "key", "", days, Set.of(), false, counts.get(counts.size() - 1), 0));
    }
    assertThat(counts).containsExactly(1, 2, 3, 0);
  }

  private static String choice(
      String items, double rowsADay, Sizes.Growth growth, String previous) {
    MappedText text = TestEngine.statements("SELECT " + items + WINDOW + "GROUP BY k").get(0);
    Splitter splitter = Splitter.of(text, SESSION, Set.of()).get(0);
    Scan scan = splitter.scans().get(0);
    Split split = splitter.split(scan, splitter.window(scan, Layout.of(scan.table(), List.of())));
    List<SourceDay> days =
        LocalDate.of(2024, 1, 2)
            .datesUntil(LocalDate.of(2024, 3, 2))
            .map(
                date ->
                    new SourceDay(
                        new Day(List.of(date.toString()), date, List.of()), date + ".0", 1))
            .toList();
    Situation situation =
        new Situation(
            "",
            split,
            SESSION.columnsOf(DayReads.schemaQuery(split)).orElseThrow(),
            days,
            new DayTests.Outcomes(Collections.nCopies(days.size(), 0), true),
            EMPTY,
            new Sizes(1, rowsADay, Map.of("k", growth)),
            false);
    Candidate chosen = new Planner(situation).choose(Strategy.AUTO, previous).candidate();
    return chosen == null ? "full" : chosen.name();
  }
}
