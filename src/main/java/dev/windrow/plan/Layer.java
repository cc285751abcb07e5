package dev.windrow.plan;

import dev.windrow.state.SourceDay;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one strategy contributes to a plan.
 *
 * @param pieces the merges that it wants kept
 */
record Layer(List<Step.Merge> merges, List<Branch> branches, Set<String> pieces, boolean isTotal) {
  /**
   * Rows for the rest.
   *
   * @param from a FROM clause over the view
   * @param computed the columns that the view lacks, as expressions
   */
  record Branch(View view, String from, Map<String, String> computed) {}

  /** A piece, and any one of the days that it holds. */
  record Holding(String piece, SourceDay day) {
    static Holding of(SourceDay day) {
      return new Holding(day.id(), day);
    }
  }

  /** Reads pieces as they are, each under the day that it stands for. */
  static Branch plain(Situation situation, Grain grain, String name, List<Holding> holdings) {
    boolean showsDay = situation.split().showsDay();
    View view =
        new View(
            situation.prefix() + name,
            grain.columns(),
            situation.shownDay(),
            holdings.stream()
                .map(
                    held ->
                        new View.Part(held.piece, showsDay ? held.day.day().values() : List.of()))
                .toList());
    return new Branch(view, view.name(), Map.of());
  }

  static List<String> ids(List<SourceDay> days) {
    return days.stream().map(SourceDay::id).toList();
  }
}
