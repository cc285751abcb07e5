package dev.windrow.state;

import java.util.Map;
import java.util.TreeMap;

/**
 * What was measured of a day part, on a few days of its source.
 *
 * @param bytes of an average day of the source, when this was measured
 * @param rows that the scan of such a day returns
 * @param growth for each set of keys, by its name
 */
public record Sizes(double bytes, double rows, Map<String, Growth> growth) {
  /** A merge of n days has {@code rowsADay * n^exponent} rows. */
  public record Growth(double rowsADay, double exponent) {
    public double rows(double days) {
      return days <= 0 ? 0 : rowsADay * Math.pow(days, exponent);
    }

    /** The growth that leads to a known number of rows. */
    public Growth through(double days, double rows) {
      double fitted = Math.log(Math.max(1, rows) / Math.max(1, rowsADay)) / Math.log(days);
      return new Growth(rowsADay, Math.max(0, Math.min(1, fitted)));
    }
  }

  public Sizes with(String keys, Growth measured) {
    Map<String, Growth> all = new TreeMap<>(growth);
    all.put(keys, measured);
    return new Sizes(bytes, rows, all);
  }
}
