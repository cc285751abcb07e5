package dev.windrow.plan;

import dev.windrow.catalog.Column;
import dev.windrow.state.Inventory;
import dev.windrow.state.Sizes;
import dev.windrow.state.SourceDay;
import dev.windrow.window.DayTests;
import dev.windrow.window.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that is known of one window when it is planned.
 *
 * @param prefix for the names of its views, which no other window of the statement has
 * @param schema the columns of the day part, as the engine types them
 * @param grows whether the window seems to gain days without losing any
 */
public record Situation(
    String prefix,
    Split split,
    List<Column> schema,
    List<SourceDay> days,
    DayTests.Outcomes outcomes,
    Inventory inventory,
    Sizes sizes,
    boolean grows) {
  /** The days, in groups that the rest cannot tell apart. */
  List<List<SourceDay>> classes() {
    Map<Integer, List<SourceDay>> classes = new TreeMap<>();
    for (int i = 0; i < days.size(); i++) {
      classes
          .computeIfAbsent(outcomes.classes().get(i), unused -> new ArrayList<>())
          .add(days.get(i));
    }
    return List.copyOf(classes.values());
  }

  /** The day columns that the rest expects beside those of the day part. */
  List<Column> shownDay() {
    return split.showsDay() ? split.layout().dayColumns() : List.of();
  }

  /** The days that no piece holds yet. */
  public List<SourceDay> missingDays() {
    return days.stream().filter(day -> !inventory.has(day.id())).toList();
  }
}
