package dev.windrow.engine;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.execution.command.ViewHelper;
import org.apache.spark.sql.internal.SQLConf;

/** Which settings of a session bear on what a query returns. */
final class Settings {
  private static final Pattern ENGINE =
      Pattern.compile(
          "(spark\\.sql|spark\\.hadoop|hive|mapred|mapreduce|parquet|orc|avro|io|serialization"
              + "|textinputformat)\\..*");

  /** Settings that only change speed, names or output files. Any other counts. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i).*(adaptive|shuffle|broadcast|codegen|dynamic\\.?partition|partitionOverwriteMode"
              + "|maxPartitionBytes|openCostInBytes|maxRecordsPerFile|compress|speculative|queue"
              + "|\\.name$|\\.cli\\.|\\.exec\\.|\\.execution\\.engine|\\.merge\\.|\\.job\\.|\\.stats?\\."
              + "|statistics|memory|java\\.opts|split|reduce\\.tasks|map\\.tasks|\\.artifact\\.|\\.ui\\.|binaryOutputStyle"
              + "|warehouse\\.dir|javax\\.jdo|\\.fs\\.|variable\\.substitute|\\.cbo\\.|\\.join).*");

  /** Each with the value that Windrow relies on. */
  private static final Map<String, String> ASSUMED =
      Map.ofEntries(
          Map.entry("spark.sql.caseSensitive", "false"),
          Map.entry("spark.sql.groupByOrdinal", "true"),
          Map.entry("spark.sql.groupByAliases", "true"),
          Map.entry("spark.sql.ansi.doubleQuotedIdentifiers", "false"),
          Map.entry("spark.sql.ansi.relationPrecedence", "false"),
          Map.entry("spark.sql.parser.escapedStringLiterals", "false"),
          Map.entry("spark.sql.parser.quotedRegexColumnNames", "false"),
          Map.entry("spark.sql.path.enabled", "false"),
          Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
          Map.entry("spark.sql.files.ignoredPathSegmentRegex", ""),
          Map.entry("spark.sql.decimalOperations.allowPrecisionLoss", "true"),
          Map.entry("spark.sql.optimizer.excludedRules", ""),
          Map.entry("spark.sql.legacy.ctePrecedencePolicy", "corrected"),
          Map.entry("spark.sql.legacy.parser.havingWithoutGroupByAsWhere", "false"),
          Map.entry("spark.sql.legacy.setopsPrecedence.enabled", "false"),
          Map.entry("spark.sql.legacy.statisticalAggregate", "false"));

  private Settings() {}

  static SortedMap<String, String> bearingOnResults(SQLConf conf) {
    SortedMap<String, String> settings = bearingOnResults(Scala.map(conf.getAllConfs()));
    settings.put(SQLConf.SESSION_LOCAL_TIMEZONE().key(), conf.sessionLocalTimeZone());
    settings.put(SQLConf.ANSI_ENABLED().key(), String.valueOf(conf.ansiEnabled()));
    return settings;
  }

  /** Whether a view that captured these settings is analyzed as the session's own SQL would be. */
  static boolean agree(Map<String, String> captured, SQLConf conf) {
    Map<String, String> wouldCapture = Scala.map(ViewHelper.sqlConfigsToProps(conf, ""));
    return bearingOnResults(wouldCapture).equals(bearingOnResults(captured));
  }

  static Optional<String> unsupported(SQLConf conf) {
    return Scala.map(conf.getAllConfs()).entrySet().stream()
        .filter(
            set ->
                !set.getValue()
                    .equalsIgnoreCase(ASSUMED.getOrDefault(set.getKey(), set.getValue())))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static SortedMap<String, String> bearingOnResults(Map<String, String> all) {
    SortedMap<String, String> settings = new TreeMap<>(all);
    settings
        .keySet()
        .removeIf(name -> !ENGINE.matcher(name).matches() || HARMLESS.matcher(name).matches());
    return settings;
  }
}
