package dev.windrow.window;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A summary of one argument that can be merged. Every aggregate is finished from a few of these.
 * NULL is the identity of each merge.
 */
public enum Primitive {
  COUNT("count(%s)", "sum(%s)", "IF((%1$s) IS NULL, 0, %2$s)"),
  /** Wraps around as the engine's own sum does, so subtraction stays exact. */
  INTEGER_SUM("sum(%s)", "sum(%s)", "CAST(%1$s AS BIGINT) * %2$s"),
  DECIMAL_SUM("sum(%s)", "sum(%s)", "(%1$s) * %2$s"),
  /** A sum with all 38 digits. It can overflow to NULL, which a later merge would skip. */
  WIDE_DECIMAL_SUM(
      "IF(count(%1$s) > 0 AND sum(%1$s) IS NULL, raise_error('decimal overflow'), sum(%1$s))",
      "sum(%s)", null),
  /** For the average of integers, which Spark sums in DOUBLE. As a decimal it subtracts exactly. */
  WHOLE_SUM(
      "CAST(sum(CAST(%s AS DOUBLE)) AS DECIMAL(37,0))",
      "sum(%s)", "CAST(CAST(%1$s AS DOUBLE) * %2$s AS DECIMAL(37,0))"),
  /** Never subtracted: one huge value or NaN would stay in the total for good. */
  FLOAT_SUM("sum(CAST(%s AS DOUBLE))", "sum(%s)", "CAST(%1$s AS DOUBLE) * nullif(%2$s, 0)"),
  MIN("min(%s)", "min(%s)", "%1$s"),
  MAX("max(%s)", "max(%s)", "%1$s"),
  BIT_AND("bit_and(%s)", "bit_and(%s)", "%1$s"),
  BIT_OR("bit_or(%s)", "bit_or(%s)", "%1$s"),
  /** Of a struct with a value {@code v} and an order {@code o}. */
  MIN_BY("min_by(%1$s, (%1$s).o)", "min_by(%1$s, (%1$s).o)", "%1$s"),
  MAX_BY("max_by(%1$s, (%1$s).o)", "max_by(%1$s, (%1$s).o)", "%1$s"),
  LIST(
      "collect_list(%s)",
      "flatten(collect_list(%s))",
      "IF((%1$s) IS NULL, NULL, array_repeat(%1$s, CAST(%2$s AS INT)))"),
  /** Count, mean and M2, which merge without the cancellation of a sum of squares. */
  MOMENTS(
      "named_struct('n', count(%1$s), 'mean', IF(var_pop(%1$s) = 0, min(%1$s), avg(%1$s)),"
          + " 'm2', var_pop(%1$s) * count(%1$s))",
      "aggregate(collect_list(IF((%1$s).n > 0, %1$s, NULL)),"
          + " named_struct('n', 0L, 'mean', 0D, 'm2', 0D), (wr__a, wr__b) -> named_struct("
          + "'n', wr__a.n + wr__b.n,"
          + " 'mean', wr__a.mean + (wr__b.mean - wr__a.mean) * (wr__b.n / (wr__a.n + wr__b.n)),"
          + " 'm2', wr__a.m2 + wr__b.m2 + (wr__b.mean - wr__a.mean)"
          + " * ((wr__b.mean - wr__a.mean) * wr__a.n * (wr__b.n / (wr__a.n + wr__b.n)))))",
      "named_struct('n', IF((%1$s) IS NULL, 0L, %2$s), 'mean', %1$s, 'm2', (%1$s) * 0D)");

  private final String summary;
  private final String merge;
  private final @Nullable String repeated;

  Primitive(String summary, String merge, @Nullable String repeated) {
    this.summary = summary;
    this.merge = merge;
    this.repeated = repeated;
  }

  /** The aggregate that summarizes an argument over source rows. */
  String summarize(String argument) {
    return summary.formatted(argument);
  }

  /** The aggregate that merges summaries. */
  String merge(String summaries) {
    return merge.formatted(summaries);
  }

  /** The same for a merge that is stored, and so must not hide an overflow. */
  public String mergeToStore(String summaries) {
    return this == WIDE_DECIMAL_SUM ? summarize(summaries) : merge(summaries);
  }

  /** The summary of one value that occurs a number of times, if there is an exact one. */
  Optional<String> repeat(String value, String times) {
    return Optional.ofNullable(repeated).map(template -> template.formatted(value, times));
  }

  /** Whether negating a summary takes it out of a total again, exactly. */
  public boolean hasInverse() {
    return this == COUNT || this == INTEGER_SUM || this == DECIMAL_SUM || this == WHOLE_SUM;
  }

  /** A word for the names of its columns. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replaceFirst(".*_(?=sum)", "");
  }
}
