package dev.windrow.cli;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Dialect;
import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.plan.Strategy;
import dev.windrow.run.Options;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which engine to run on, and how Windrow may use it. */
final class EngineOptions {
  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description =
          "Where embedded Spark keeps its metastore, tables and logs. Default: ./warehouse.")
  private @Nullable Path warehouse;

  @Option(
      names = {"--conf", "--hiveconf"},
      paramLabel = "NAME=VALUE",
      description = "A setting of Spark, Hive or Hadoop.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--queue",
      paramLabel = "NAME",
      description = "The YARN queue. Embedded Spark has none.")
  private @Nullable String queue;

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description =
          "One of ${COMPLETION-CANDIDATES}. ANSI mode is on under spark4 only. Default: spark3.")
  private Dialect dialect = Dialect.SPARK3;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: auto.")
  private Strategy strategy = Strategy.AUTO;

  @Option(
      names = "--state-db",
      paramLabel = "NAME",
      description = "The database for state. Default: windrow_state.")
  private String stateDatabase = Options.DEFAULT_STATE_DATABASE;

  @Option(
      names = "--pure-function",
      paramLabel = "NAME",
      split = ",",
      description = "A scalar UDF whose result depends on its arguments alone.")
  private List<String> pureFunctions = new ArrayList<>();

  Map<String, String> settings() {
    return settings;
  }

  Options options() {
    return new Options(
        strategy,
        stateDatabase.toLowerCase(Locale.ROOT),
        pureFunctions.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(toSet()),
        Clock.systemUTC());
  }

  EmbeddedSpark start(Progress progress) {
    Path home = warehouse != null ? warehouse : Path.of("warehouse");
    if (warehouse == null) {
      progress.say("using the embedded warehouse in " + home.toAbsolutePath());
    }
    Map<String, String> all = new HashMap<>(settings);
    if (queue != null) {
      all.put("spark.yarn.queue", queue);
    }
    EmbeddedSpark spark = EmbeddedSpark.start(home, dialect, all);
    spark.onProgress(progress::advance);
    return spark;
  }
}
