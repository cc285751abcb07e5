package dev.windrow.plan;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;

/**
 * Estimates work in CPU seconds, from measured row counts. The rates are those of Spark 4.3 on
 * Parquet, fitted to the benchmark; only their ratios decide anything.
 */
record Costs(Situation situation, Grain grain) {
  /** Scheduling, planning and committing one more query. */
  static final double STEP = 0.2;

  /** Listing the source and reading the records of state. */
  static final double PLANNING = 0.3;

  private static final double OPEN_PIECE = 0.004;
  private static final double SCAN_ROW = 0.2e-6;
  private static final double COSTLY_CALL = 0.5e-6;
  private static final double MERGE_ROW = 1.1e-6;
  private static final double READ_ROW = 0.1e-6;
  private static final double WRITE_ROW = 0.5e-6;
  private static final Pattern COSTLY =
      Pattern.compile("json|regexp|rlike|url|xpath|split \\(|unix_timestamp|date_format");

  /** The rows in a merge of this many days. */
  double rows(double days) {
    return requireNonNull(situation.sizes().growth().get(grain.growthName())).rows(days);
  }

  /** The rows of one day's piece, which has every key whatever the grain. */
  double dayRows() {
    return new Costs(situation, Grain.whole(situation)).rows(1);
  }

  /** The rows of the piece that stands for this many days. */
  double pieceRows(double days) {
    return days <= 1 ? dayRows() : rows(days);
  }

  /**
   * Whether grouping this many pieces, which hold these days, leaves only a fraction of the rows.
   */
  boolean shrinks(int pieces, int days) {
    return pieces * dayRows() > 8 * rows(days);
  }

  /** The original groups each file's rows before its shuffle, and so merges as many as daily. */
  double original() {
    return situation.days().size() * (scanDay() + dayRows() * MERGE_ROW * width());
  }

  double newDay() {
    return STEP + scanDay() + (grain.merges() ? merge(dayRows()) : 0) + write(dayRows());
  }

  double merge(double rows) {
    return read(rows) + rows * MERGE_ROW * width();
  }

  double read(double rows) {
    return rows * READ_ROW * width();
  }

  double write(double rows) {
    return rows * WRITE_ROW * width();
  }

  double open(double pieces) {
    return pieces * OPEN_PIECE;
  }

  private double scanDay() {
    long calls = COSTLY.matcher(situation.split().dayPart().identity()).results().count();
    return situation.sizes().rows() * (SCAN_ROW + calls * COSTLY_CALL);
  }

  /** 1 for a key and three partials. */
  private double width() {
    return (4 + grain.columns().size()) / 8.0;
  }
}
