package dev.windrow.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.windrow.engine.Usage;
import dev.windrow.plan.Strategy;
import dev.windrow.script.Location;
import dev.windrow.state.SourceDay;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What was done for one statement, and what it cost with every step counted.
 *
 * @param windows those that ran incrementally
 */
public record Outcome(
    Location location,
    List<Incremental> windows,
    List<Declined> declined,
    Usage usage,
    double wallSeconds) {
  /**
   * A window that ran on state.
   *
   * @param note why the strategy that was asked for gave way
   */
  public record Incremental(
      String table,
      String strategy,
      int days,
      int daysRead,
      int daysChanged,
      int partitionsSkipped,
      @Nullable String note) {
    /** Must be taken before the window's steps run. */
    static Incremental of(WindowPlan window) {
      List<SourceDay> days = window.situation().days();
      List<SourceDay> missing = window.situation().missingDays();
      return new Incremental(
          window.table().name().toString(),
          requireNonNull(window.plan()).strategy(),
          days.size(),
          missing.size(),
          window.staleDays().size(),
          partitions(days) - partitions(missing),
          window.note());
    }

    private static int partitions(List<SourceDay> days) {
      return days.stream().mapToInt(day -> day.day().partitions().size()).sum();
    }
  }

  public String strategy() {
    return strategyOf(windows);
  }

  static String strategyOf(List<Incremental> windows) {
    return windows.isEmpty()
        ? Strategy.FULL.toString()
        : windows.stream().map(Incremental::strategy).distinct().collect(joining(", "));
  }

  /** The reason that says most about why the original ran. */
  public Optional<Declined> mainReason() {
    return windows.isEmpty()
        ? declined.stream().min(Comparator.comparing(Declined::isRoutine))
        : Optional.empty();
  }

  /** As the scans counted them: of the windows' tables, or of all tables if there is no window. */
  public long sourcePartitionsRead() {
    Set<String> sources = windows.stream().map(Incremental::table).collect(toSet());
    return usage.scans().entrySet().stream()
        .filter(scan -> sources.isEmpty() || sources.contains(scan.getKey()))
        .mapToLong(scan -> scan.getValue().partitions())
        .sum();
  }
}
