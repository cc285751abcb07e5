package dev.windrow.run;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.plan.DayReads;
import dev.windrow.plan.Plan;
import dev.windrow.plan.Situation;
import dev.windrow.plan.Step;
import dev.windrow.script.Location;
import dev.windrow.state.Shelf;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Window;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What will be done for one window.
 *
 * @param job names this window of this statement on every run date
 * @param plan null if state would not pay
 * @param note why the strategy that was asked for gave way
 */
public record WindowPlan(
    Location location,
    Window window,
    Situation situation,
    String key,
    String job,
    Shelf shelf,
    @Nullable Plan plan,
    @Nullable String note) {
  public CatalogEntry.Table table() {
    return window.table();
  }

  /** The missing days of which an older version is stored. */
  public List<SourceDay> staleDays() {
    Set<String> stored = shelf.ids().stream().map(SourceDay::nameOf).collect(toSet());
    return situation.missingDays().stream().filter(day -> stored.contains(day.name())).toList();
  }

  public List<Step> steps() {
    return plan == null
        ? List.of()
        : Stream.<Step>concat(DayReads.steps(situation).stream(), plan.merges().stream()).toList();
  }
}
