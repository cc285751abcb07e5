package dev.windrow.plan;

import dev.windrow.state.Piece;
import dev.windrow.state.SourceDay;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to get from a stored merge, or from nothing, to the merge of some days. */
record Difference(@Nullable Piece base, List<SourceDay> added, List<String> removed) {
  /**
   * The way that touches the fewest days.
   *
   * @param possible whether a strategy can take out what a difference removes
   */
  static Difference nearest(
      List<Piece> stored, List<SourceDay> days, Predicate<Difference> possible) {
    Set<String> wanted = Set.copyOf(Layer.ids(days));
    Stream<Difference> fromStored =
        stored.stream()
            .map(
                base -> {
                  Set<String> members = Set.copyOf(base.members());
                  return new Difference(
                      base,
                      days.stream().filter(day -> !members.contains(day.id())).toList(),
                      base.members().stream().filter(id -> !wanted.contains(id)).toList());
                })
            .filter(possible);
    return Stream.concat(Stream.of(new Difference(null, days, List.of())), fromStored)
        .min(Comparator.comparingInt(Difference::size))
        .orElseThrow();
  }

  String inWords() {
    return base == null
        ? "from " + count(added.size())
        : "adding " + count(added.size()) + " and taking out " + removed.size();
  }

  static String count(int days) {
    return days + (days == 1 ? " day" : " days");
  }

  private int size() {
    return (base == null ? 0 : 1) + added.size() + removed.size();
  }
}
