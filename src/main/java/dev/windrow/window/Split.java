package dev.windrow.window;

import dev.windrow.script.Edits;
import dev.windrow.sql.SqlText;
import org.jspecify.annotations.Nullable;

/**
 * A scan, cut into a day part and a rest.
 *
 * @param edits turn the statement into the rest, but for the scan's own relation
 * @param editsForTotal the same without GROUP BY, if one row for each key is one row for each group
 * @param needsAllDays whether the rest asks more of a key's days than which was the last
 * @param showsDay whether the relation must have the day columns besides those of the day part
 */
public record Split(
    Scan scan,
    Layout layout,
    DayPart dayPart,
    DayTests dayTests,
    Edits edits,
    @Nullable Edits editsForTotal,
    boolean needsAllDays,
    boolean showsDay) {
  Split withTotal(Edits withoutGrouping) {
    return new Split(
        scan, layout, dayPart, dayTests, edits, withoutGrouping, needsAllDays, showsDay);
  }

  /**
   * All edits to the statement.
   *
   * @param state a query that returns the day part's rows for the window
   * @param isTotal whether it has one row for each key
   */
  public Edits reading(String state, boolean isTotal) {
    String alias = scan.relation().qualifier().map(name -> " " + SqlText.name(name)).orElse("");
    return new Edits()
        .addAll(isTotal && editsForTotal != null ? editsForTotal : edits)
        .replace(scan.relation().span(), "(" + state + ")" + alias);
  }
}
