package dev.windrow.rules;

import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What a table's properties say of its size, in Hive's keys or in Spark's. */
public record TableStatistics(Map<String, String> properties) {
  private static final String SPARK = "spark.sql.statistics.";

  public OptionalLong rows() {
    return positive(SPARK + "numRows", "numRows");
  }

  public OptionalLong bytes() {
    return positive(SPARK + "totalSize", "totalSize");
  }

  public OptionalLong distinctValues(String column) {
    return positive(SPARK + "colStats." + column + ".distinctCount");
  }

  public OptionalLong nulls(String column) {
    return positive(SPARK + "colStats." + column + ".nullCount");
  }

  /** Metastores write 0 or -1 for a table that nobody has analyzed. */
  private OptionalLong positive(String... keys) {
    return Stream.of(keys)
        .flatMap(
            key -> properties.entrySet().stream().filter(e -> e.getKey().equalsIgnoreCase(key)))
        .map(Map.Entry::getValue)
        .filter(value -> value.matches("[1-9]\\d{0,17}"))
        .mapToLong(Long::parseLong)
        .findFirst();
  }
}
