package dev.windrow.bench;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Dialect;
import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.engine.Session;
import dev.windrow.engine.Usage;
import dev.windrow.plan.Strategy;
import dev.windrow.run.Options;
import dev.windrow.run.Outcome;
import dev.windrow.run.Runner;
import dev.windrow.run.StatementPlan;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Statements;
import dev.windrow.script.Variables;
import dev.windrow.window.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.commons.io.FileUtils;

/**
 * Runs each workload as written, as people rewrite it by hand, and through each of Windrow's
 * strategies, side by side in one JVM. Start it with {@code bin/benchmark [WORKLOAD...]}.
 */
public final class WindowBenchmark {
  /** A contender that costs this many times more than {@code auto} is measured on one day only. */
  private static final double HOPELESS = 2.5;

  private static final List<Strategy> STRATEGIES =
      List.of(
          Strategy.AUTO,
          Strategy.DAILY,
          Strategy.SLIDE,
          Strategy.LATEST,
          Strategy.BLOCKS,
          Strategy.HISTORY);

  /** {@code SKIP=history,blocks} leaves strategies out. */
  private static final List<String> SKIPPED =
      List.of(System.getenv().getOrDefault("SKIP", "").split(","));

  private record Cost(double cpu, double wall, long partitions, String strategy) {}

  private final Path home;
  private final Session session;
  private final Workload workload;
  private final Map<Contender, List<Cost>> costs = new LinkedHashMap<>();
  private final Map<Contender, Cost> firstRuns = new HashMap<>();

  private WindowBenchmark(Path home, Session session, Workload workload) {
    this.home = home;
    this.session = session;
    this.workload = workload;
  }

  /** Takes the folder for the data, which later runs reuse, and the names of workloads. */
  public static void main(String[] arguments) throws IOException {
    Path home = Path.of(arguments[0]);
    List<String> names = List.of(arguments).subList(1, arguments.length);
    List<Workload> workloads =
        Workload.all().stream()
            .filter(one -> names.isEmpty() || names.contains(one.name()))
            .toList();
    if (workloads.size() < names.size()) {
      throw new IllegalArgumentException(
          "the workloads are " + Workload.all().stream().map(Workload::name).toList());
    }
    try (EmbeddedSpark spark =
        EmbeddedSpark.start(
            home, Dialect.SPARK3, Map.of("hive.exec.dynamic.partition.mode", "nonstrict"))) {
      System.out.println(
          "| Workload | Method | Days | CPU, s | Wall, s | CPU against the original | Partitions read | First run: CPU, s |");
      System.out.println("|---|---|--:|--:|--:|--:|--:|--:|");
      for (Workload workload : workloads) {
        new WindowBenchmark(home, spark.newSession(), workload).run();
      }
    }
  }

  private void run() throws IOException {
    workload.sources().forEach(this::generate);
    // The original has no first run in which to warm up.
    sql(
        workload
            .query()
            .replace(
                "${today}",
                Workload.FIRST_RUN
                    .minusDays(workload.sources().get(0).daysBefore() - 1)
                    .toString()));
    Contender original = Contender.original(workload);
    List<Contender> contenders = new ArrayList<>(List.of(original));
    STRATEGIES.stream()
        .filter(strategy -> !SKIPPED.contains(strategy.toString()))
        .forEach(strategy -> contenders.add(Contender.windrow(workload, strategy)));
    if (workload.hasRivals()) {
      contenders.addAll(Contender.rivals(workload.sources().get(0).table()));
    }
    for (Contender contender : List.copyOf(contenders)) {
      if (!start(contender)) {
        contenders.remove(contender);
      }
    }
    for (int day = 1; day <= workload.steadyDays(); day++) {
      LocalDate today = Workload.FIRST_RUN.plusDays(day);
      Set<List<String>> results = new HashSet<>();
      for (Contender contender : contenders) {
        if (day == 1 || !isHopeless(contender)) {
          costs
              .computeIfAbsent(contender, unused -> new ArrayList<>())
              .add(measure(contender, contender.script(), today));
          if (contender.givesResult()
              && results.add(checksum(contender, today))
              && results.size() > 1) {
            throw new IllegalStateException(contender.name() + " gave other rows on " + today);
          }
        }
      }
      // Whoever runs first does not find the day's files and generated code warm.
      Collections.rotate(contenders, 3);
    }
    // The first steady day compiles the code that later ones run.
    costs.replaceAll((contender, days) -> days.subList(Math.min(1, days.size() - 1), days.size()));
    costs.forEach(
        (contender, days) -> print(contender, days, mean(costs.get(original), Cost::cpu)));
  }

  /** Returns false for a strategy that does not fit the workload. */
  private boolean start(Contender contender) throws IOException {
    String columns =
        session.columnsOf(workload.query().replace("${today}", "2024-01-01")).orElseThrow().stream()
            .map(column -> column.sql() + " " + column.type())
            .collect(joining(", "));
    sql("DROP TABLE IF EXISTS out_" + contender.id());
    sql(
        "CREATE TABLE out_%s (%s) PARTITIONED BY (dt STRING) STORED AS PARQUET"
            .formatted(contender.id(), columns));
    Strategy strategy = contender.strategy();
    if (strategy != null) {
      sql("DROP DATABASE IF EXISTS state_" + strategy + " CASCADE");
      sql("CREATE DATABASE state_" + strategy);
      if (strategy != Strategy.AUTO) {
        // Day pieces are the same for every strategy, and are by far the dearest to make.
        FileUtils.copyDirectory(
            stateFolder(Strategy.AUTO).toFile(), stateFolder(strategy).toFile());
        StatementPlan plan =
            runner(strategy)
                .explain(bind(contender, contender.script(), Workload.FIRST_RUN).get(0));
        if (plan.incremental().get(0).note() != null) {
          return false;
        }
      }
    }
    firstRuns.put(contender, measure(contender, contender.firstDay(), Workload.FIRST_RUN));
    return true;
  }

  private Cost measure(Contender contender, String script, LocalDate today) {
    List<MappedText> statements = bind(contender, script, today);
    System.gc();
    session.takeUsage();
    long start = System.nanoTime();
    Cost cost;
    if (contender.strategy() == null) {
      statements.forEach(statement -> session.execute(statement.text(), row -> {}));
      Usage usage = session.takeUsage();
      Usage.Read source =
          usage
              .scans()
              .getOrDefault("default." + workload.sources().get(0).table(), Usage.Read.NONE);
      cost =
          new Cost(usage.cpuSeconds(), (System.nanoTime() - start) / 1e9, source.partitions(), "");
    } else {
      Outcome outcome = runner(contender.strategy()).run(statements.get(0), row -> {});
      cost =
          new Cost(
              outcome.usage().cpuSeconds(),
              (System.nanoTime() - start) / 1e9,
              outcome.sourcePartitionsRead(),
              outcome.strategy());
    }
    System.err.println(workload.name() + " " + today + " " + contender.name() + " " + cost);
    return cost;
  }

  private boolean isHopeless(Contender contender) {
    Cost auto = costs.get(Contender.windrow(workload, Strategy.AUTO)).get(0);
    Cost own = costs.get(contender).get(0);
    return own.cpu > HOPELESS * auto.cpu && own.wall > Math.max(5, HOPELESS * auto.wall);
  }

  private void generate(Workload.Source source) {
    Path done = home.resolve(source.table() + "." + Names.hash(source.toString()));
    if (!Files.exists(done)) {
      System.err.println("generating " + source.table());
      sql("DROP TABLE IF EXISTS " + source.table());
      sql("DROP TABLE IF EXISTS " + source.table() + "_daily");
      sql(source.create());
      // The rows of a task are all of one day, so sorting them by partition would be wasted.
      sql("SET spark.sql.maxConcurrentOutputFileWriters=2");
      sql("SET spark.sql.optimizer.plannedWrite.enabled=false");
      sql(source.fill());
      sql("RESET spark.sql.maxConcurrentOutputFileWriters");
      sql("RESET spark.sql.optimizer.plannedWrite.enabled");
      try {
        Files.createFile(done);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The doubles in the data are eighths, so that their sums are exact in any order. */
  private List<String> checksum(Contender contender, LocalDate today) {
    return sql(
        "SELECT count(1), sum(xxhash64(*)) FROM out_"
            + contender.id()
            + " WHERE dt = '"
            + today
            + "'");
  }

  private void print(Contender contender, List<Cost> days, double originalCpu) {
    String chosen = days.stream().map(Cost::strategy).distinct().collect(joining(", then "));
    boolean isFromNothing = contender.strategy() == Strategy.AUTO;
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %d | %.2f | %.2f | 1 / %.1f | %d | %s |%n",
        workload.name(),
        contender.strategy() == null
            ? contender.name()
            : "Windrow "
                + contender.name()
                + (chosen.equals(contender.name()) ? "" : " (" + chosen + ")"),
        days.size(),
        mean(days, Cost::cpu),
        mean(days, Cost::wall),
        originalCpu / mean(days, Cost::cpu),
        Math.round(mean(days, Cost::partitions)),
        isFromNothing ? String.format(Locale.ROOT, "%.1f", firstRuns.get(contender).cpu) : "");
  }

  private static double mean(List<Cost> days, ToDoubleFunction<Cost> figure) {
    return days.stream().mapToDouble(figure).average().orElseThrow();
  }

  private Runner runner(Strategy strategy) {
    return new Runner(
        session,
        new Options(strategy, "state_" + strategy, Set.of(), Clock.systemUTC()),
        step -> {});
  }

  private Path stateFolder(Strategy strategy) {
    return home.resolve("tables/state_" + strategy + ".db");
  }

  private static List<MappedText> bind(Contender contender, String script, LocalDate today) {
    Variables variables =
        new Variables(
            Map.of(
                "today",
                today.toString(),
                "yesterday",
                today.minusDays(1).toString(),
                "target",
                "out_" + contender.id()),
            Map.of());
    return Statements.of(variables.bind(MappedText.of(new SourceFile(contender.name(), script))));
  }

  private List<String> sql(String statement) {
    List<String> rows = new ArrayList<>();
    session.execute(statement, rows::add);
    return rows;
  }
}
