package dev.windrow.run;

import dev.windrow.engine.Session;
import dev.windrow.engine.Usage;

/** Adds up what the engine does for one statement, over all its steps. */
final class Tally {
  private final Session session;
  private Usage total = Usage.NONE;

  Tally(Session session) {
    this.session = session;
    session.takeUsage();
  }

  /** What the engine has done since the last call. */
  Usage collect() {
    Usage latest = session.takeUsage();
    total = total.plus(latest);
    return latest;
  }

  Usage total() {
    collect();
    return total;
  }
}
