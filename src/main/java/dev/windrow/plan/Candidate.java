package dev.windrow.plan;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.sql.SqlText;
import dev.windrow.window.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One strategy for the whole day part, or two that share its columns between them. */
public final class Candidate {
  /** A strategy, and the columns that it keeps. */
  record Share(Keeper keeper, Grain grain) {}

  private final Situation situation;
  private final List<Share> shares;

  Candidate(Situation situation, Share... shares) {
    this.situation = situation;
    this.shares = List.of(shares);
  }

  public String name() {
    return shares.stream().map(share -> share.keeper.strategy().toString()).collect(joining("+"));
  }

  public Optional<String> misfit() {
    return shares.stream()
        .flatMap(share -> share.keeper.misfit(situation, share.grain).stream())
        .findFirst();
  }

  /** Estimated CPU seconds on a day that adds one day, with every step counted. */
  public double cost() {
    return Costs.PLANNING
        + new Costs(situation, Grain.whole(situation)).newDay()
        + shares.stream()
            .mapToDouble(
                share ->
                    share.keeper.steadyCost(
                        situation, share.grain, new Costs(situation, share.grain)))
            .sum();
  }

  public Plan plan() {
    List<Step.Merge> merges = new ArrayList<>();
    List<View> views = new ArrayList<>();
    List<String> selects = new ArrayList<>();
    Set<String> pieces = new TreeSet<>(Layer.ids(situation.days()));
    boolean isTotal = true;
    for (Share share : shares) {
      Layer layer = share.keeper.plan(situation, share.grain);
      merges.addAll(layer.merges());
      pieces.addAll(layer.pieces());
      isTotal &= layer.isTotal();
      for (Layer.Branch branch : layer.branches()) {
        views.add(branch.view());
        selects.add(select(share.grain, branch));
      }
    }
    return new Plan(name(), merges, views, String.join(" UNION ALL ", selects), isTotal, pieces);
  }

  boolean isLedBy(Strategy strategy) {
    return shares.get(0).keeper.strategy() == strategy;
  }

  boolean isMixed() {
    return shares.size() > 1;
  }

  /** What a share does not keep reads as the identity of its merge. */
  private String select(Grain grain, Layer.Branch branch) {
    List<String> items = new ArrayList<>();
    for (Column column :
        Stream.concat(situation.schema().stream(), situation.shownDay().stream()).toList()) {
      String value = branch.computed().get(column.name());
      if (value == null && !grain.has(column.name()) && situation.schema().contains(column)) {
        value = column.name().equals(Names.ROWS) ? "0L" : SqlText.cast("NULL", column.type());
      }
      items.add(value == null ? column.sql() : value + " AS " + column.sql());
    }
    return "SELECT " + String.join(", ", items) + " FROM " + branch.from();
  }
}
