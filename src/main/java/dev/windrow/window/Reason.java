package dev.windrow.window;

import java.util.Locale;

/** Why a statement runs as written. The names are stable: scripts and docs refer to them. */
public enum Reason {
  NO_WINDOW("aggregate several days of a partitioned table"),
  SINGLE_DAY("read several days, so that one run can reuse those of another"),
  WINDOW_NOT_EVALUABLE(
      "bound the partition columns by constants, in the WHERE clause next to the table"),
  NOTHING_TO_SUMMARIZE("aggregate, deduplicate or rank the rows of the window"),
  UNKNOWN_FUNCTION(
      "if it is a scalar that always gives the same result, pass --pure-function with its name"),
  ORDER_DEPENDENT("use an aggregate that row order cannot change, such as max_by or percentile"),
  NO_MERGE("use an aggregate that merges exactly, such as count, sum, avg, min or max"),
  UNSUPPORTED_SYNTAX("write the block with plain columns, joins and lateral views"),
  UNSUPPORTED_TYPE("use STRING columns with the default collation"),
  UNSUPPORTED_SETTING("leave the setting at its default"),
  UNSUPPORTED_TABLE("keep the source as plain files in a partitioned table of the metastore"),
  NOT_PLANNED("the engine's message says what it could not resolve"),
  SMALL_SOURCE("nothing: state starts once the window is large enough to pay for it"),
  NO_GAIN("nothing: the source is about as small as its partials would be"),
  NO_REUSE("run it so that each window overlaps the last, with the same row filters"),
  SOURCE_CHANGED("run it when the source is not being written"),
  STEP_FAILED("the engine's message says what went wrong; the next run tries again"),
  FULL_REQUESTED("leave out --strategy full");

  private final String remedy;

  Reason(String remedy) {
    this.remedy = remedy;
  }

  /** What would make the job qualify. */
  public String remedy() {
    return remedy;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
