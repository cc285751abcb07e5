package dev.windrow.plan;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.state.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A strategy that keeps one piece for all dated days, whose rows carry their days with them. */
abstract sealed class Folding implements Keeper permits Latest, History {
  /** The columns of the piece. */
  abstract List<Column> stored(Grain grain);

  /** Whether the stored piece can do without the days that a difference removes. */
  abstract boolean canRemove(Difference way, DatedDays days);

  /**
   * Folds new days into what remains of the old piece.
   *
   * @param old a view of the old piece, which is empty if there is none
   * @param added a view of the new days' pieces, with their numbers
   * @param stays a test of a day's number, given as {@code %s}
   * @param shrinks whether many rows have the same keys
   */
  abstract String fold(Grain grain, String old, String added, String stays, boolean shrinks);

  /** How the rest reads the piece. */
  abstract Layer.Branch branch(
      Situation situation, Grain grain, View piece, Map<String, String> dayColumns);

  @Override
  public final Layer plan(Situation situation, Grain grain) {
    DatedDays days = DatedDays.of(situation.days());
    String kind = grain.kind(strategy());
    Piece.Draft piece = Piece.Draft.merge(kind, Layer.ids(days.dated()));
    List<Layer.Branch> branches = new ArrayList<>();
    branches.add(
        branch(
            situation,
            grain,
            view(situation, grain, "", Stream.of(piece.id())),
            days.columns(situation.shownDay())));
    if (!days.undated().isEmpty()) {
      List<Layer.Holding> undated = days.undated().stream().map(Layer.Holding::of).toList();
      branches.add(Layer.plain(situation, grain, strategy() + "_undated", undated));
    }
    List<Step.Merge> merges =
        situation.inventory().has(piece.id())
            ? List.of()
            : List.of(merge(situation, grain, days, piece));
    return new Layer(merges, branches, Set.of(piece.id()), false);
  }

  private Step.Merge merge(Situation situation, Grain grain, DatedDays days, Piece.Draft piece) {
    Difference way =
        Difference.nearest(
            situation.inventory().ofKind(piece.kind()),
            days.dated(),
            other -> canRemove(other, days));
    View old = view(situation, grain, "_before", Stream.ofNullable(way.base()).map(Piece::id));
    View added =
        new View(
            situation.prefix() + strategy() + "_new",
            grain.columns(),
            List.of(DatedDays.NUMBER),
            way.added().stream()
                .map(day -> View.Part.of(day.id(), DatedDays.number(day)))
                .toList());
    String stays =
        way.removed().isEmpty()
            ? "TRUE"
            : way.removed().stream()
                .map(id -> String.valueOf(DatedDays.number(id)))
                .collect(joining(", ", "%s NOT IN (", ")"));
    return new Step.Merge(
        "the " + strategy() + " of each key, " + way.inWords(),
        fold(
            grain,
            old.name(),
            added.name(),
            stays,
            new Costs(situation, grain).shrinks(way.added().size(), days.dated().size())),
        List.of(old, added),
        List.of(piece));
  }

  private View view(Situation situation, Grain grain, String suffix, Stream<String> pieces) {
    return new View(
        situation.prefix() + strategy() + suffix,
        stored(grain),
        List.of(),
        pieces.map(View.Part::of).toList());
  }
}
