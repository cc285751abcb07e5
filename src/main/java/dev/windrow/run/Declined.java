package dev.windrow.run;

import dev.windrow.script.Location;
import dev.windrow.script.MappedText;
import dev.windrow.window.Reason;
import dev.windrow.window.Refusal;
import java.util.Set;

/**
 * Why a scan, or a whole statement, runs as written.
 *
 * @param table empty if the reason is the statement's
 */
public record Declined(String table, Location location, Reason reason, String message) {
  static Declined of(String table, MappedText text, Refusal refusal) {
    return new Declined(
        table, text.locate(refusal.offset()), refusal.reason(), refusal.getMessage());
  }

  /** Whether the scan was no window in the first place. */
  public boolean isRoutine() {
    return Set.of(
            Reason.NO_WINDOW, Reason.SINGLE_DAY, Reason.NOTHING_TO_SUMMARIZE, Reason.FULL_REQUESTED)
        .contains(reason);
  }
}
