package dev.windrow.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.windrow.state.Sizes;
import dev.windrow.state.SourceDay;
import dev.windrow.window.DayPart;
import dev.windrow.window.Split;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures a day part on the last few days of a window, to know how its merges will grow. */
public final class Sampling {
  /** Beyond this factor in the size of a day, what was measured says too little. */
  private static final double MAX_DRIFT = 3;

  /** Runs a query that returns one row of numbers. */
  public interface Counter {
    /** The numbers, followed by how many rows the query scanned. */
    List<Long> count(String query);
  }

  private final Split split;
  private final List<SourceDay> days;
  private final Map<String, List<DayPart.Key>> keySets = new LinkedHashMap<>();

  public Sampling(Split split, List<SourceDay> days) {
    this.split = split;
    this.days = days;
    List<DayPart.Key> keys = split.dayPart().keys();
    List<DayPart.Key> structural = keys.stream().filter(DayPart.Key::structural).toList();
    boolean isRanked = split.dayPart().shape() instanceof DayPart.Ranked;
    keySets.put(Grain.growthName(keys), isRanked ? structural : keys);
    if (split.dayPart().shape() instanceof DayPart.Grouped) {
      keySets.put(Grain.growthName(structural), structural);
    }
  }

  public boolean isSmall() {
    return bytes() < Planner.SMALL_SOURCE_BYTES;
  }

  public long bytes() {
    return days.stream().mapToLong(SourceDay::bytes).sum();
  }

  /** For a small source, where fixed costs decide and no count would change the choice. */
  public Sizes guess() {
    double rows = averageBytes(days) / 10;
    Map<String, Sizes.Growth> growth = new HashMap<>();
    keySets.keySet().forEach(name -> growth.put(name, new Sizes.Growth(rows, 1)));
    return new Sizes(averageBytes(days), rows, growth);
  }

  public boolean stillHolds(Sizes sizes) {
    double drift = averageBytes(days) / sizes.bytes();
    return drift < MAX_DRIFT
        && drift > 1 / MAX_DRIFT
        && sizes.growth().keySet().containsAll(keySets.keySet());
  }

  /** What was measured, for days of the size that this window has. */
  public Sizes scale(Sizes sizes) {
    double drift = averageBytes(days) / sizes.bytes();
    Map<String, Sizes.Growth> growth = new HashMap<>();
    sizes
        .growth()
        .forEach(
            (name, known) ->
                growth.put(name, new Sizes.Growth(known.rows(drift), known.exponent())));
    return new Sizes(averageBytes(days), sizes.rows() * drift, growth);
  }

  public Sizes measure(Counter counter) {
    double usual = averageBytes(days);
    List<SourceDay> full = days.stream().filter(day -> day.bytes() >= usual / 2).toList();
    List<SourceDay> sample =
        full.subList(Math.max(0, full.size() - (days.size() > 20 ? 3 : 2)), full.size());
    Map<String, Sizes.Growth> growth = new HashMap<>();
    double scanned = 0;
    for (Map.Entry<String, List<DayPart.Key>> keys : keySets.entrySet()) {
      List<Long> counts = counter.count(query(sample, keys.getValue()));
      growth.put(keys.getKey(), growth(counts, sample.size()));
      scanned = counts.get(counts.size() - 1);
    }
    return new Sizes(averageBytes(sample), scanned / sample.size(), growth);
  }

  /** Replaces the extrapolated growth by that of the longest merge that exists. */
  public static Sizes corrected(Sizes sizes, Situation situation) {
    Grain whole = Grain.whole(situation);
    Sizes.Growth growth = requireNonNull(sizes.growth().get(whole.growthName()));
    return Stream.of(whole, whole.keeping(partial -> false))
        .flatMap(
            grain -> Stream.of(Strategy.SLIDE, Strategy.LATEST, Strategy.BLOCKS).map(grain::kind))
        .flatMap(kind -> situation.inventory().ofKind(kind).stream())
        .filter(piece -> piece.members().size() > Math.max(3, situation.days().size() / 5))
        .max(Comparator.comparingInt(piece -> piece.members().size()))
        .map(
            piece ->
                sizes.with(
                    whole.growthName(),
                    growth.through(piece.members().size(), (double) piece.rows())))
        .orElse(sizes);
  }

  private String query(List<SourceDay> sample, List<DayPart.Key> keys) {
    boolean groups = !keys.isEmpty() && !(split.dayPart().shape() instanceof DayPart.Narrowed);
    return """
        SELECT count(1), coalesce(sum(days), 0), count_if(days = 1), coalesce(sum(n), 0)
        FROM (SELECT bit_count(bit_or(shiftleft(1, %s))) AS days, count(1) AS n%s%s)"""
        .formatted(
            DayReads.position(split, sample),
            split
                .dayPart()
                .from(split.scan().table().name().sql(), List.of(DayReads.filter(split, sample))),
            groups
                ? keys.stream()
                    .map(DayPart.Key::sql)
                    .collect(joining(", ", "\nGROUP BY xxhash64(", ")"))
                : "");
  }

  private Sizes.Growth growth(List<Long> counts, int sampled) {
    double keys = Math.max(1, counts.get(0));
    double rowsADay = (double) counts.get(3) / sampled;
    if (split.dayPart().shape() instanceof DayPart.Narrowed) {
      return new Sizes.Growth(rowsADay, 1);
    }
    // The share of keys seen on one day only is how fast new ones still arrive. That rate falls as
    // days are added; its square fits both long tails and a fixed population well enough.
    double exponent = Math.pow(counts.get(2) / keys, 2);
    int rowsAKey = split.dayPart().shape() instanceof DayPart.Ranked ranked ? ranked.limit() : 1;
    double keysADay = (double) counts.get(1) / sampled;
    double window = Math.max(days.size(), sampled + 1);
    Sizes.Growth ofKeys =
        new Sizes.Growth(keysADay, 1).through(window, keys * Math.pow(window / sampled, exponent));
    return new Sizes.Growth(Math.min(rowsADay, keysADay * rowsAKey), ofKeys.exponent());
  }

  private static double averageBytes(List<SourceDay> days) {
    return Math.max(1, days.stream().mapToLong(SourceDay::bytes).average().orElse(0));
  }
}
