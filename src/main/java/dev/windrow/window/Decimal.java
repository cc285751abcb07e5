package dev.windrow.window;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A decimal type, and how to average its values to the very digit that Spark would. */
record Decimal(int precision, int scale) {
  private static final Pattern TYPE = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");
  private static final int MAX_PRECISION = 38;

  static Optional<Decimal> of(String type) {
    Matcher digits = TYPE.matcher(type);
    return digits.matches()
        ? Optional.of(
            new Decimal(Integer.parseInt(digits.group(1)), Integer.parseInt(digits.group(2))))
        : Optional.empty();
  }

  /** A sum has ten more digits. At the limit, adding two or multiplying drops digits of scale. */
  Primitive sum() {
    boolean staysExact = precision + 10 < MAX_PRECISION && (scale <= 6 || precision <= 17);
    return staysExact ? Primitive.DECIMAL_SUM : Primitive.WIDE_DECIMAL_SUM;
  }

  /** Nothing if there are too few spare digits to round as the engine does. */
  Optional<String> average(String sum, String count) {
    if (precision <= 11) {
      // The optimizer (DecimalAggregates) averages the unscaled values of these in DOUBLE.
      String unit = "1" + "0".repeat(scale);
      return Optional.of(
          "CAST(CAST(%s AS DECIMAL(%d,%d)) * %s AS DOUBLE) / nullif(%s, 0) / %sD"
              .formatted(sum, precision + 10, scale, unit, count, unit));
    } else if (precision + 4 >= MAX_PRECISION || scale > 10) {
      return Optional.empty();
    }
    // A plain sum / count rounds twice. The remainder leaves room for 25 digits of fraction.
    String divisor = "CAST(nullif(%s, 0) AS DECIMAL(13,0))".formatted(count);
    String remainder = "%s %% %s".formatted(sum, divisor);
    return Optional.of(
        "CAST((%s - %s) / %s AS DECIMAL(%d,0)) + CAST(CAST(%s AS DECIMAL(38,25)) / %s AS DECIMAL(%d,%d))"
            .formatted(
                sum,
                remainder,
                divisor,
                Math.max(1, precision - scale),
                remainder,
                divisor,
                scale + 5,
                scale + 4));
  }
}
