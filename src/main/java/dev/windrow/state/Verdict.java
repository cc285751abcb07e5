package dev.windrow.state;

import dev.windrow.window.Reason;
import java.time.Duration;

/**
 * A note that state did not pay for a statement, so that later runs need not find that out again.
 *
 * @param rowsRead by the original, at the time
 */
public record Verdict(
    Reason reason, String message, String table, long rowsRead, long epochSecond) {
  static final Duration LIFETIME = Duration.ofDays(7);

  public boolean isOutgrownBy(long rows) {
    return rows > 1.5 * rowsRead;
  }
}
