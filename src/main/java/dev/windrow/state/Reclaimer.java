package dev.windrow.state;

import static java.util.stream.Collectors.toSet;

import dev.windrow.engine.Storage;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Deletes, inside Windrow's own folder only: the files of pieces that were retired over an hour
 * ago, rows that were written over a day ago and never published, and the records of jobs that have
 * not run for 35 days. It retires each piece that no remaining run of any job names.
 */
final class Reclaimer {
  static final Duration GRACE = Duration.ofHours(1);
  static final Duration LONGEST_WRITE = Duration.ofDays(1);
  static final Duration JOB_LIFETIME = Duration.ofDays(35);
  private static final String LAST_SWEEP = StateStore.FORMAT + "/swept";

  private final Records records;
  private final Storage storage;
  private final Clock clock;

  Reclaimer(Records records, Clock clock) {
    this.records = records;
    this.storage = records.storage();
    this.clock = clock;
  }

  void sweep(StateStore store) {
    if (!isOlder(records.read(LAST_SWEEP, Long.class).orElse(0L), Duration.ofDays(1))) {
      return;
    }
    records.write(LAST_SWEEP, store.now());
    for (String table : storage.list(StateStore.TABLES)) {
      String folder = StateStore.TABLES + table;
      reclaim(folder, storage.list(folder + StateStore.KEYS));
    }
    storage.list(StateStore.VERDICTS).stream()
        .filter(job -> store.verdict(job).isEmpty())
        .forEach(store::dropVerdict);
  }

  void reclaim(String table, List<String> keys) {
    // A run names its pieces before it publishes them, so pieces must be listed before runs.
    List<Shelf> shelves =
        keys.stream().map(key -> new Shelf(records, table + StateStore.KEYS + key, clock)).toList();
    Map<String, Set<String>> wanted = wantedPieces(table);
    for (int i = 0; i < keys.size(); i++) {
      Shelf shelf = shelves.get(i);
      Set<String> ids = wanted.getOrDefault(keys.get(i), Set.of());
      List.copyOf(shelf.ids()).stream().filter(id -> !ids.contains(id)).forEach(shelf::retire);
      deleteRetired(shelf.path());
      deleteUnpublished(shelf.path());
      if (!wanted.containsKey(keys.get(i)) && storage.list(shelf.path() + Shelf.DATA).isEmpty()) {
        storage.delete(shelf.path());
      }
    }
  }

  private Map<String, Set<String>> wantedPieces(String table) {
    Map<String, Set<String>> wanted = new HashMap<>();
    for (String job : storage.list(table + StateStore.JOBS)) {
      String path = table + StateStore.JOBS + job;
      List<JobHistory.Run> runs =
          records
              .read(path, JobHistory.class)
              .orElse(JobHistory.NONE)
              .since(clock.instant().minus(JOB_LIFETIME))
              .runs();
      if (runs.isEmpty()) {
        storage.delete(path);
      }
      runs.forEach(
          run -> wanted.computeIfAbsent(run.key(), key -> new HashSet<>()).addAll(run.pieces()));
    }
    return wanted;
  }

  private void deleteRetired(String shelf) {
    for (String name : storage.list(shelf + Shelf.RETIRED)) {
      if (isOlder(timeOf(name), GRACE)) {
        records
            .read(shelf + Shelf.RETIRED + name, Piece.class)
            .map(Piece::folder)
            .filter(folder -> folder.matches("[\\w-]+(/\\w+=\\d+)?"))
            .ifPresent(folder -> storage.delete(shelf + Shelf.DATA + folder));
        storage.delete(shelf + Shelf.RETIRED + name);
      }
    }
  }

  private void deleteUnpublished(String shelf) {
    Set<String> named =
        Stream.of(Shelf.PIECES, Shelf.RETIRED)
            .flatMap(folder -> storage.list(shelf + folder).stream())
            .map(name -> name.replaceFirst(".*@", ""))
            .collect(toSet());
    storage.list(shelf + Shelf.DATA).stream()
        .filter(attempt -> !named.contains(attempt) && isOlder(timeOf(attempt), LONGEST_WRITE))
        .forEach(attempt -> storage.delete(shelf + Shelf.DATA + attempt));
  }

  /** What Windrow did not name never counts as old. */
  private static long timeOf(String name) {
    return name.matches("\\d{1,12}-.*")
        ? Long.parseLong(name.replaceFirst("-.*", ""))
        : Long.MAX_VALUE;
  }

  private boolean isOlder(long epochSecond, Duration age) {
    return epochSecond < clock.instant().minus(age).getEpochSecond();
  }
}
