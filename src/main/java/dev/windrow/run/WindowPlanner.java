package dev.windrow.run;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.engine.Session;
import dev.windrow.plan.Candidate;
import dev.windrow.plan.DayReads;
import dev.windrow.plan.Plan;
import dev.windrow.plan.Planner;
import dev.windrow.plan.Sampling;
import dev.windrow.plan.Situation;
import dev.windrow.plan.Strategy;
import dev.windrow.script.Location;
import dev.windrow.sql.Name;
import dev.windrow.sql.Statement;
import dev.windrow.state.JobHistory;
import dev.windrow.state.Shelf;
import dev.windrow.state.Sizes;
import dev.windrow.state.SourceDay;
import dev.windrow.state.StateStore;
import dev.windrow.window.Day;
import dev.windrow.window.DayTests;
import dev.windrow.window.Layout;
import dev.windrow.window.Names;
import dev.windrow.window.Reason;
import dev.windrow.window.Refusal;
import dev.windrow.window.Scan;
import dev.windrow.window.Split;
import dev.windrow.window.Splitter;
import dev.windrow.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Gathers the facts about each window of one statement, and has a strategy chosen for it. */
final class WindowPlanner {
  /** After this many runs in a row that could reuse little, {@code auto} stops keeping state. */
  private static final int MAX_FRUITLESS_RUNS = 3;

  private final Session session;
  private final Options options;
  private final StateStore store;
  private final String job;
  private final Tally tally;
  private final boolean mayWrite;
  private final Map<String, Shelf> shelves = new HashMap<>();
  private int windows;

  /**
   * @param mayWrite false to leave no trace in state, as for {@code explain}
   */
  WindowPlanner(
      Session session,
      Options options,
      StateStore store,
      String job,
      Tally tally,
      boolean mayWrite) {
    this.session = session;
    this.options = options;
    this.store = store;
    this.job = job;
    this.tally = tally;
    this.mayWrite = mayWrite;
  }

  /**
   * Plans a scan.
   *
   * @throws Refusal if it is no window, or must be read as written
   */
  WindowPlan plan(Splitter splitter, Scan scan) {
    CatalogEntry.Table table = scan.table();
    // Most scans are ruled out here, before the metastore is asked for their partitions.
    splitter.requireWindow(scan, splitter.window(scan, Layout.of(table, List.of())));
    requireTrustworthy(splitter.statement(), scan);
    List<List<@Nullable String>> partitions = session.sources().partitions(table);
    Window window = splitter.window(scan, Layout.of(table, partitions));
    List<Day> selected = window.select(session, partitions);
    if (selected.size() < 2) {
      String message = selected.isEmpty() ? "its window selects no partition" : "it reads one day";
      throw new Refusal(Reason.SINGLE_DAY, scan.relation(), message);
    }
    requireNoAmbiguousNull(scan, window, partitions);
    Split split = splitter.split(scan, window);
    List<SourceDay> days = SourceDay.of(selected, table, session.sources());
    Sampling sampling = new Sampling(split, days);
    if (options.strategy() == Strategy.AUTO && sampling.isSmall()) {
      String size = FileUtils.byteCountToDisplaySize(sampling.bytes());
      throw new Refusal(
          Reason.SMALL_SOURCE, scan.relation(), "its " + days.size() + " days hold only " + size);
    }
    return choose(
        splitter.text().locate(scan.relation().span().start()), window, split, days, sampling);
  }

  private WindowPlan choose(
      Location location, Window window, Split split, List<SourceDay> days, Sampling sampling) {
    Name table = window.table().name();
    String key = StateStore.key(split, session, options.pureFunctions());
    String windowJob = job + "-" + ++windows;
    Shelf shelf = shelves.computeIfAbsent(key, unused -> store.shelf(table, key));
    JobHistory history = store.history(table, windowJob);
    List<String> names = days.stream().map(SourceDay::name).toList();
    boolean grows = history.grows(key, names);
    int fruitless = history.fruitless(key, names);
    BiConsumer<String, Set<String>> note =
        (strategy, pieces) -> {
          if (mayWrite) {
            JobHistory.Run run =
                new JobHistory.Run(key, strategy, names, pieces, grows, fruitless, store.now());
            store.keep(table, windowJob, history.plus(run));
          }
        };
    if (options.strategy() == Strategy.AUTO && fruitless >= MAX_FRUITLESS_RUNS) {
      note.accept("", Set.of());
      throw new Refusal(
          Reason.NO_REUSE,
          split.scan().relation(),
          "its last runs had few days or filters in common");
    }
    List<Column> schema = session.columnsOf(DayReads.schemaQuery(split)).orElseThrow();
    DayTests.Outcomes outcomes =
        split.dayTests().on(days.stream().map(SourceDay::day).toList(), window.layout(), session);
    Function<Sizes, Situation> situationWith =
        sizes ->
            new Situation(
                Names.PREFIX + windows + "_", split, schema, days, outcomes, shelf, sizes, grows);
    Situation situation =
        situationWith.apply(
            sampling.isSmall() ? sampling.guess() : sizes(sampling, shelf, situationWith));
    Planner.Choice choice =
        new Planner(situation)
            .choose(options.strategy(), history.last(key).map(JobHistory.Run::strategy).orElse(""));
    Plan plan = choice.candidate() == null ? null : planOnIntactPieces(choice.candidate(), shelf);
    note.accept(
        plan == null ? Strategy.FULL.toString() : plan.strategy(),
        plan == null ? Set.of() : plan.pieces());
    return new WindowPlan(location, window, situation, key, windowJob, shelf, plan, choice.note());
  }

  private Sizes sizes(Sampling sampling, Shelf shelf, Function<Sizes, Situation> situationWith) {
    Sizes measured =
        shelf.sizes().filter(sampling::stillHolds).orElseGet(() -> sampling.measure(this::count));
    Sizes scaled = sampling.scale(measured);
    Sizes sizes = Sampling.corrected(scaled, situationWith.apply(scaled));
    if (mayWrite) {
      shelf.keep(sizes);
    }
    return sizes;
  }

  private List<Long> count(String query) {
    List<Long> numbers = new ArrayList<>();
    tally.collect();
    session.execute(
        query, row -> Stream.of(row.split("\t")).map(Long::valueOf).forEach(numbers::add));
    numbers.add(tally.collect().read().rows());
    return numbers;
  }

  private Plan planOnIntactPieces(Candidate candidate, Shelf shelf) {
    while (true) {
      Plan plan = candidate.plan();
      List<String> damaged =
          plan.reads().stream().filter(id -> shelf.has(id) && !shelf.isIntact(id)).toList();
      if (damaged.isEmpty()) {
        return plan;
      }
      damaged.forEach(mayWrite ? shelf::retire : shelf::overlook);
    }
  }

  private void requireNoAmbiguousNull(
      Scan scan, Window window, List<List<@Nullable String>> partitions) {
    String shown = session.sources().shownForNull(scan.table()).orElse(null);
    List<List<@Nullable String>> readings = new ArrayList<>();
    for (List<@Nullable String> partition : partitions) {
      if (shown != null && partition.contains(null)) {
        List<@Nullable String> asShown = new ArrayList<>(partition);
        Collections.replaceAll(asShown, null, shown);
        readings.addAll(List.of(partition, asShown));
      }
    }
    if (!readings.isEmpty() && !window.select(session, readings).isEmpty()) {
      throw new Refusal(
          Reason.UNSUPPORTED_TABLE,
          scan.relation(),
          "the engine may read its NULL partition as " + shown);
    }
  }

  private void requireTrustworthy(Statement statement, Scan scan) {
    Optional<String> setting = session.unsupportedSetting();
    if (setting.isPresent()) {
      throw new Refusal(Reason.UNSUPPORTED_SETTING, scan.relation(), setting.get() + " is set");
    }
    Optional<String> obstacle = session.sources().obstacle(scan.table());
    if (obstacle.isPresent()) {
      throw new Refusal(Reason.UNSUPPORTED_TABLE, scan.relation(), obstacle.get());
    }
    // The engine guards against overwriting what it reads only if it sees both.
    if (statement instanceof Statement.Insert insert
        && insert.targets().stream()
            .filter(Statement.Insert.Target::overwrite)
            .flatMap(
                target -> Optional.ofNullable(target.table()).flatMap(session::lookUp).stream())
            .anyMatch(target -> target.name().equals(scan.table().name()))) {
      throw new Refusal(Reason.UNSUPPORTED_TABLE, scan.relation(), "the statement overwrites it");
    }
  }
}
