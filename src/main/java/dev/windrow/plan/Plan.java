package dev.windrow.plan;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How one window is brought up to date and read, once each of its days has a piece.
 *
 * @param strategy such as {@code slide}, or {@code latest+blocks} for a mix
 * @param relation the query that takes the place of the scan
 * @param isTotal whether it has one row for each key
 * @param pieces all that this run and the next may want
 */
public record Plan(
    String strategy,
    List<Step.Merge> merges,
    List<View> views,
    String relation,
    boolean isTotal,
    Set<String> pieces) {
  /** The pieces whose files are opened. */
  public Set<String> reads() {
    return Stream.concat(merges.stream().flatMap(merge -> merge.views().stream()), views.stream())
        .flatMap(view -> view.parts().stream())
        .map(View.Part::piece)
        .collect(toSet());
  }
}
