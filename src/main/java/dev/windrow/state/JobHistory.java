package dev.windrow.state;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The recent runs of one window of a job. They say which pieces are still wanted. */
public record JobHistory(List<Run> runs) {
  public static final JobHistory NONE = new JobHistory(List.of());

  /** Enough to rerun yesterday, or to run one old day, without losing today's total. */
  private static final int RUNS_KEPT = 3;

  private static final int KEYS_KEPT = 100;

  /**
   * One run.
   *
   * @param days the names of its days, in order
   * @param grows whether its window seems to gain days without losing any
   * @param fruitless how many runs in a row, up to this one, had little in common with earlier ones
   */
  public record Run(
      String key,
      String strategy,
      List<String> days,
      Set<String> pieces,
      boolean grows,
      int fruitless,
      long epochSecond) {
    String lastDay() {
      return days.stream()
          .filter(day -> !day.startsWith("x"))
          .reduce("", (earlier, later) -> later);
    }
  }

  public Optional<Run> last(String key) {
    return runs.stream().filter(run -> run.key.equals(key)).findFirst();
  }

  public boolean grows(String key, List<String> days) {
    return last(key)
        .map(last -> last.days.equals(days) ? last.grows : last.days.get(0).equals(days.get(0)))
        .orElse(false);
  }

  public int fruitless(String key, List<String> days) {
    Set<String> seen =
        runs.stream()
            .filter(run -> run.key.equals(key))
            .flatMap(run -> run.days.stream())
            .collect(toSet());
    boolean overlaps = 4 * days.stream().filter(seen::contains).count() >= days.size();
    return overlaps ? 0 : 1 + (runs.isEmpty() ? 0 : runs.get(0).fruitless);
  }

  /**
   * The latest runs under each key, and the one with the latest day, which a backfill returns to.
   */
  public JobHistory plus(Run run) {
    Map<String, List<Run>> byKey = new LinkedHashMap<>();
    Stream.concat(Stream.of(run), runs.stream())
        .forEach(next -> byKey.computeIfAbsent(next.key, key -> new ArrayList<>()).add(next));
    return new JobHistory(
        byKey.values().stream()
            .limit(KEYS_KEPT)
            .flatMap(
                same ->
                    Stream.concat(
                        same.stream().limit(RUNS_KEPT),
                        Stream.of(Collections.max(same, Comparator.comparing(Run::lastDay)))))
            .distinct()
            .toList());
  }

  JobHistory since(Instant start) {
    return new JobHistory(
        runs.stream().filter(run -> run.epochSecond >= start.getEpochSecond()).toList());
  }
}
