package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.catalog.EngineError;
import dev.windrow.script.UserError;
import dev.windrow.window.Reason;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/**
 * Draws warehouses, jobs and histories, and compares Windrow's rows with the original's after each
 * change. A case is one job through one history. For a long run, pass {@code -Dwindrow.cases=2000},
 * and {@code -Dwindrow.seed} for other cases.
 */
class SameRowsPropertyTest {
  private static final int CASES = Integer.getInteger("windrow.cases", 48);
  private static final long SEED = Long.getLong("windrow.seed", 0);
  private static final int JOBS_A_HISTORY = Math.min(24, CASES / Partitioning.values().length);
  private static final int RUNS = Integer.getInteger("windrow.runs", 3);

  @Provide
  Arbitrary<Long> seeds() {
    return Arbitraries.randomValue(Random::nextLong);
  }

  @Property(tries = 1, seed = "20240301", shrinking = ShrinkingMode.OFF)
  void windrowReturnsTheRowsOfTheOriginal(@ForAll("seeds") long seed) {
    Map<String, Integer> seen = new TreeMap<>();
    List<String> failures = new ArrayList<>();
    int histories = (CASES + JOBS_A_HISTORY - 1) / JOBS_A_HISTORY;
    for (int history = 0; history < histories; history++) {
      List<Partitioning> layouts = List.of(Partitioning.values());
      Partitioning partitioning = layouts.get(history % layouts.size());
      play(new Random(new Random(seed + SEED + history).nextLong()), partitioning, seen, failures);
    }
    System.out.println(
        histories * JOBS_A_HISTORY + " cases, " + failures.size() + " failed: " + seen);
    assertThat(failures).isEmpty();
    assertThat(seen)
        .containsKeys("ran daily", "ran slide", "ran latest", "ran history", "ran blocks");
  }

  private void play(
      Random random, Partitioning partitioning, Map<String, Integer> seen, List<String> failures) {
    RandomWarehouse warehouse = new RandomWarehouse(random, partitioning);
    Map<RandomJob, Trial> jobs = new LinkedHashMap<>();
    while (jobs.size() < JOBS_A_HISTORY) {
      RandomJob job = new RandomJob(random, partitioning, "target" + jobs.size());
      job.features().forEach(feature -> seen.merge(feature, 1, Integer::sum));
      jobs.put(job, new Trial(warehouse.database, job.strategy()));
    }
    LocalDate today = RandomWarehouse.FIRST_RUN.plusDays(random.nextInt(4) - 3);
    for (int run = 0; run < RUNS; run++) {
      String date = today.toString();
      // Two jobs at a time, which may share state, as they would under a scheduler.
      for (String result :
          jobs.entrySet().parallelStream()
              .map(job -> check(job.getKey(), job.getValue(), date))
              .toList()) {
        if (result.startsWith("ran ")) {
          seen.merge(result, 1, Integer::sum);
        } else {
          failures.add(result + "\nafter\n" + warehouse.history());
          System.out.println("FAILED " + result);
        }
      }
      // The next day mostly, but also a rerun, a gap or a step back.
      today = today.plusDays(List.of(1, 1, 1, 0, 3, -2).get(random.nextInt(6)));
      if (run + 1 < RUNS) {
        warehouse.change(today);
        warehouse.change(today);
      }
    }
    warehouse.discard();
    System.out.println(partitioning + " history done, " + failures.size() + " failures so far");
  }

  /** A job that gave the right rows by falling back has failed too. */
  private static String check(RandomJob job, Trial trial, String today) {
    try {
      trial.sql("REFRESH TABLE facts; REFRESH TABLE dim");
      Outcome outcome = trial.check(job.script(), today);
      assertThat(outcome.declined())
          .as(job.strategy() + " on " + today + ":\n" + job.script())
          .allMatch(why -> why.isRoutine() || why.reason() == Reason.WINDOW_NOT_EVALUABLE);
      return "ran " + (outcome.windows().isEmpty() ? "full" : outcome.windows().get(0).strategy());
    } catch (AssertionError e) {
      return e.getMessage();
    } catch (EngineError | UserError e) {
      return e.getMessage() + " on " + today + ":\n" + job.script();
    }
  }
}
