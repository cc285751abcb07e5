package dev.windrow.rules.windows;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.windows.AssumedPartitions.Evidence;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Select;
import dev.windrow.sql.Statement;
import dev.windrow.window.Refusal;
import dev.windrow.window.WindowShape;
import dev.windrow.window.WindowShape.Kind;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A job that reads many days again on each run, to learn about one. */
public final class WindowRescan implements Rule {
  /** Today and yesterday are read together for late rows, which is no waste to speak of. */
  private static final int MIN_OVERLAP = 2;

  /** What a window with no start counts as, when findings are ranked. */
  private static final int DAYS_OF_HISTORY = 365;

  /** How much a read takes again. */
  private record Extent(String window, String again, double saving, Map<String, Object> figures) {}

  @Override
  public String name() {
    return "window-rescan";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A rolling, to-date or all-history window that each run reads anew.",
        """
        The window is evaluated over a calendar for several run dates, which gives its length and the
        days that one run shares with the next. Whether it can be incremental is decided by the same
        splitter that `windrow run` uses. A run may still choose the original where the source is small.

        Snapshots, validity ranges, periods that do not overlap, windows of two days, and jobs that
        add and subtract single days are no rescans.
        """,
        """
        SELECT query, count(*) FROM clicks
        WHERE dt > date_sub('${today}', 60) AND dt <= '${today}' GROUP BY query
        """,
        "-- The job stays as it is: windrow run -f job.sql --hivevar today=2024-03-01",
        "None to the text. The finding gives the `windrow run` command.",
        """
        Spark 4.3, 60 days of 3 million rows, executor CPU of a count and a sum by key: reading one
        new day and sliding a total took 1.4 s for 41.9 s with 100,000 keys, and 30.6 s for 109.3 s
        with 14 million. Hive was not measured; there the rule rests on the partitions not read.
        """);
  }

  @Override
  public List<Finding> check(RuleContext context) {

    Map<List<String>, Finding> findings = new LinkedHashMap<>();
    for (WindowRead read : WindowReads.in(context)) {
      extent(context, read)
          .ifPresent(
              extent ->
                  findings.putIfAbsent(
                      List.of(read.tableName(), extent.window), finding(context, read, extent)));
    }
    return List.copyOf(findings.values());
  }

  /**
   * Whether a read with no filter is meant to take all history, and so is this rule's to report.
   */
  static boolean summarizesHistory(RuleContext context, WindowRead read) {
    return read.takesEveryDay()
        && read.consumer().aggregates()
        && !read.readsOnlyPartitionValues()
        && read.conditionalAggregates().isEmpty()
        && !FirstLoads.includes(context)
        && new RunDates(context.statement()).dependsOnRun(context.model());
  }

  private static Optional<Extent> extent(RuleContext context, WindowRead read) {
    if (summarizesHistory(context, read)) {
      return Optional.of(history("all history"));
    }
    WindowShape shape = read.shape().orElse(null);
    if (shape == null
        || shape.overlap() < MIN_OVERLAP
        || shape.kind() == Kind.FIXED
        || read.readsOnlyPartitionValues()) {
      return Optional.empty();
    }
    LocalDate first = shape.first();
    if (first == null || shape.kind() == Kind.ALL_HISTORY) {
      boolean combines =
          read.consumer().aggregates()
              || read.consumer().select().distinct()
              || read.consumer().hasAnalytics();
      return combines
              && !isValidityRange(context, read)
              && read.evidence() != Evidence.USE
              && read.evidence() != Evidence.NONE
          ? Optional.of(history(first == null ? "all history" : "all days since " + first))
          : Optional.empty();
    }
    int period = shape.kind().longestPeriod();
    if (shape.days() > period) {
      return first.isBefore(shape.runDate()) ? Optional.of(rolling(shape)) : Optional.empty();
    }
    // A whole period that has ended is what a weekly or monthly job reads once.
    LocalDate last = shape.last();
    return last != null && last.isBefore(shape.runDate().minusDays(1))
        ? Optional.empty()
        : Optional.of(toDate(shape, period));
  }

  private static Extent history(String window) {
    return new Extent(window, "all but one day", DAYS_OF_HISTORY, Map.of());
  }

  private static Extent rolling(WindowShape shape) {
    return new Extent(
        shape.days() + " days",
        shape.overlap() + " of them",
        shape.overlap(),
        new TreeMap<>(Map.of("days", shape.days(), "overlap", shape.overlap())));
  }

  private static Extent toDate(WindowShape shape, int period) {
    return new Extent(
        shape.inWords().split(",", 2)[0],
        "up to " + (period - 1) + " days",
        (period - 1) / 2.0,
        new TreeMap<>(Map.of("days", period, "overlap", period - 1)));
  }

  /** {@code start <= today AND end > today} takes the rows that hold on one day. */
  private static boolean isValidityRange(RuleContext context, WindowRead read) {
    Select.Condition where = read.scan().blocks().get(0).select().where();
    String text = read.splitter().text().text();
    return where != null
        && new RunDates(context.statement()).dependsOnRun(context.model())
        && where
            .test()
            .walk(Expr.Operator.class)
            .filter(test -> test.symbol().matches("[<>]=?|between"))
            .flatMap(test -> test.walk(Expr.Column.class))
            .filter(column -> !read.isDay(column))
            .anyMatch(column -> column.span().of(text).matches("(?i).*(end|_to\\b|expir|until).*"));
  }

  private Finding finding(RuleContext context, WindowRead read, Extent extent) {
    Optional<String> obstacle = obstacle(read);
    String message =
        "Each run reads %s of %s, and the next reads %s again. %s%s%s"
            .formatted(
                extent.window,
                read.tableName(),
                extent.again,
                obstacle
                    .map(reason -> "It would run as written: " + reason + ".")
                    .orElse("windrow run reads only the days that are new or changed."),
                read.caveat(),
                guesses(context, read));
    Finding finding =
        Finding.of(this, read.place(), message, extent.saving)
            .with("table", read.tableName())
            .with("window", extent.window)
            .with("incremental", obstacle.isEmpty());
    for (Map.Entry<String, Object> figure : extent.figures.entrySet()) {
      finding = finding.with(figure.getKey(), figure.getValue());
    }
    return obstacle.isPresent()
        ? finding.with("reason", obstacle.get())
        : finding.with("command", RunCommandLine.of(context.statement()));
  }

  private static Optional<String> obstacle(WindowRead read) {
    if (read.evidence() == Evidence.NONE) {
      return Optional.of("the table is not partitioned by " + read.dayColumns());
    } else if (read.evidence() == Evidence.USE) {
      return Optional.of("no DDL shows that the table is partitioned by " + read.dayColumns());
    }
    Map<String, String> properties = read.table().properties();
    if (properties.getOrDefault("provider", "").matches("iceberg|delta|hudi")
        || properties.getOrDefault("transactional", "").equalsIgnoreCase("true")) {
      return Optional.of("the table is not kept as plain files");
    }
    if (read.splitter().statement() instanceof Statement.Insert insert
        && insert.targets().stream()
            .anyMatch(
                target ->
                    target.overwrite()
                        && target.table() != null
                        && target.table().last().equals(read.table().name().last()))) {
      return Optional.of("the statement overwrites the table");
    }
    try {
      read.splitter().split(read.scan(), read.window());
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(refusal.getMessage() + " (" + refusal.reason() + ")");
    }
  }

  /** Says so where the length comes from a stand-in. */
  private static String guesses(RuleContext context, WindowRead read) {
    List<ParsedStatement.StandIn> guessed =
        read.tests().stream()
            .flatMap(test -> context.statement().standInsWithin(test.span()).stream())
            .filter(ParsedStatement.StandIn::guessed)
            .toList();
    List<String> variables =
        guessed.stream().map(ParsedStatement.StandIn::variable).distinct().toList();
    return variables.size() > 1 || !guessed.stream().allMatch(RunDates::isDate)
        ? " The length is a guess, as it depends on " + String.join(" and ", variables) + "."
        : "";
  }
}
