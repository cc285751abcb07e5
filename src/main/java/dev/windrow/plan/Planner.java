package dev.windrow.plan;

import dev.windrow.window.DayPart;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weighs the strategies for one window. */
public final class Planner {
  /** Below this, the original takes less time than the extra steps would. */
  public static final long SMALL_SOURCE_BYTES = 8 << 20;

  /** The estimates are rough, and state has costs that they leave out, such as its first run. */
  private static final double REQUIRED_GAIN = 1.3;

  /** Changing strategy rebuilds its merges, so it must be clearly worth it. */
  private static final double LOYALTY = 1.12;

  private static final List<Keeper> KEEPERS =
      List.of(new Daily(), new Slide(), new Latest(), new Blocks(), new History());

  /**
   * The outcome.
   *
   * @param candidate null if the original should run
   * @param note why the strategy that was asked for gave way
   */
  public record Choice(@Nullable Candidate candidate, @Nullable String note) {}

  private final Situation situation;

  public Planner(Situation situation) {
    this.situation = situation;
  }

  /** Estimated CPU seconds of the statement's own work on this window. */
  public double originalCost() {
    return new Costs(situation, Grain.whole(situation)).original();
  }

  /** Every single strategy, fitting or not, and the mixes that fit. */
  public List<Candidate> candidates() {
    Grain whole = Grain.whole(situation);
    return Stream.concat(
            KEEPERS.stream()
                .map(keeper -> new Candidate(situation, new Candidate.Share(keeper, whole))),
            mixes(whole).filter(mix -> mix.misfit().isEmpty()))
        .toList();
  }

  /**
   * Chooses.
   *
   * @param previous the strategy of the job's last run
   */
  public Choice choose(Strategy requested, String previous) {
    List<Candidate> all = candidates();
    List<Candidate> fitting =
        all.stream().filter(candidate -> candidate.misfit().isEmpty()).toList();
    Comparator<Candidate> cheapest =
        Comparator.comparingDouble(
            candidate -> candidate.cost() / loyalty(candidate.name(), previous));
    Optional<Candidate> named =
        fitting.stream()
            .filter(candidate -> candidate.isLedBy(requested))
            .min(Comparator.comparing(Candidate::isMixed).thenComparing(cheapest));
    if (named.isPresent()) {
      return new Choice(named.get(), null);
    }
    Candidate best = Collections.min(fitting, cheapest);
    double original = originalCost() / loyalty(Strategy.FULL.toString(), previous);
    if (requested == Strategy.AUTO
        && REQUIRED_GAIN * best.cost() / loyalty(best.name(), previous) > original) {
      return new Choice(null, null);
    }
    return new Choice(
        best,
        all.stream()
            .filter(candidate -> candidate.isLedBy(requested))
            .flatMap(candidate -> candidate.misfit().stream())
            .map(reason -> requested + " does not fit: " + reason)
            .findFirst()
            .orElse(null));
  }

  /**
   * Distinct aggregates need fine keys and little else; the other aggregates need their partials
   * under far fewer keys. Both come from the same day pieces.
   */
  private Stream<Candidate> mixes(Grain whole) {
    Grain coarse = whole.coarse();
    if (!whole.isGrouped() || coarse.equals(whole) || !situation.split().needsAllDays()) {
      return Stream.empty();
    }
    Candidate.Share lastSeen = new Candidate.Share(new Latest(), whole.keeping(partial -> false));
    Predicate<DayPart.Partial> subtracts = partial -> partial.primitive().hasInverse();
    Stream<Candidate> withLatest =
        Stream.of(new Slide(), new Blocks())
            .map(keeper -> new Candidate(situation, lastSeen, new Candidate.Share(keeper, coarse)));
    Candidate counted =
        new Candidate(
            situation,
            new Candidate.Share(new Slide(), whole.keeping(subtracts)),
            new Candidate.Share(new Blocks(), coarse.keeping(subtracts.negate())));
    return whole.hasInverse() ? withLatest : Stream.concat(withLatest, Stream.of(counted));
  }

  private static double loyalty(String strategy, String previous) {
    return strategy.equals(previous) ? LOYALTY : 1;
  }
}
