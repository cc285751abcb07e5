package dev.windrow.rules;

import dev.windrow.script.Span;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One thing worth a user's time.
 *
 * @param span in the statement's text; the caret points at its start
 * @param saving ranks findings, in scans of one day's data saved on each run: about 59 for a 60-day
 *     rescan, below 1 for a saved stage, and {@link #WRONG_ROWS} where results are at risk
 * @param details further fields for reports, such as {@code incremental} and {@code reason}
 */
public record Finding(
    String rule,
    Span span,
    String message,
    double saving,
    Optional<Fix> fix,
    Map<String, Object> details) {

  /** Ranks a risk to results above the rescan of any window up to some years. */
  public static final double WRONG_ROWS = 10_000;

  public static Finding of(Rule rule, Span span, String message, double saving) {
    return new Finding(rule.name(), span, message, saving, Optional.empty(), Map.of());
  }

  public Finding with(Fix remedy) {
    return with(Optional.of(remedy));
  }

  public Finding with(Optional<Fix> remedy) {
    return new Finding(rule, span, message, saving, remedy, details);
  }

  /** Adds a detail: a string, a number or a boolean. Details keep their order. */
  public Finding with(String detail, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(details);
    more.put(detail, value);
    return new Finding(rule, span, message, saving, fix, Collections.unmodifiableMap(more));
  }
}
