package dev.windrow.run;

import dev.windrow.plan.Strategy;
import java.time.Clock;
import java.util.Set;

/**
 * How statements are to be run.
 *
 * @param pureFunctions UDFs that the user vouches for, in lower case
 */
public record Options(
    Strategy strategy, String stateDatabase, Set<String> pureFunctions, Clock clock) {
  public static final String DEFAULT_STATE_DATABASE = "windrow_state";

  public static Options of(Strategy strategy) {
    return new Options(strategy, DEFAULT_STATE_DATABASE, Set.of(), Clock.systemUTC());
  }
}
