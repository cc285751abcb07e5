package dev.windrow.rules.windows;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Schema;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** For how long a table keeps its partitions. */
final class Retention {
  private static final Set<String> KEYS =
      Set.of(
          "partition.retention.period",
          "retention",
          "retention.days",
          "retention_days",
          "lifecycle",
          Schema.KEPT_DAYS.toLowerCase(Locale.ROOT));
  private static final Pattern DAYS = Pattern.compile("(?i)\\s*([1-9]\\d{0,4})\\s*(d|days?)?\\s*");

  private Retention() {}

  /** In days, the run date among them. */
  static OptionalInt of(CatalogEntry.Table table) {
    return table.properties().entrySet().stream()
        .filter(property -> KEYS.contains(property.getKey().toLowerCase(Locale.ROOT)))
        .map(property -> DAYS.matcher(property.getValue()))
        .filter(Matcher::matches)
        .mapToInt(days -> Integer.parseInt(days.group(1)))
        .min();
  }
}
