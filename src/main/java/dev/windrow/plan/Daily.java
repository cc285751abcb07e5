package dev.windrow.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps nothing but each day's partials, and merges them all in every run. */
final class Daily implements Keeper {
  @Override
  public Strategy strategy() {
    return Strategy.DAILY;
  }

  @Override
  public Optional<String> misfit(Situation situation, Grain grain) {
    return Optional.empty();
  }

  @Override
  public double steadyCost(Situation situation, Grain grain, Costs costs) {
    int days = situation.days().size();
    return costs.open(days) + costs.merge(days * costs.dayRows());
  }

  @Override
  public Layer plan(Situation situation, Grain grain) {
    List<Layer.Holding> days = situation.days().stream().map(Layer.Holding::of).toList();
    return new Layer(
        List.of(), List.of(Layer.plain(situation, grain, "days", days)), Set.of(), false);
  }
}
