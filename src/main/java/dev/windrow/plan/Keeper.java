package dev.windrow.plan;

import java.util.Optional;

/** One way to keep merges of a window's days, so that a run need not merge them all again. */
sealed interface Keeper permits Daily, Slide, Blocks, Folding {
  Strategy strategy();

  /** Why it cannot serve, if it cannot. */
  Optional<String> misfit(Situation situation, Grain grain);

  /** Upkeep and reading on a day that adds one day, on average. */
  double steadyCost(Situation situation, Grain grain, Costs costs);

  Layer plan(Situation situation, Grain grain);
}
