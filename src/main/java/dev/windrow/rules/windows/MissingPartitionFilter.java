package dev.windrow.rules.windows;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.sql.Query;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A read of every day of a partitioned table, where fewer were probably meant. */
public final class MissingPartitionFilter implements Rule {
  /** How many days are saved is unknown; this ranks it with a monthly window. */
  private static final double RANK = 30;

  @Override
  public String name() {
    return "missing-partition-filter";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A table that is partitioned by day, read with no filter that prunes days.",
        """
        A test inside `sum(if(...))`, in an OR with a test of other columns, or in the ON clause of a
        preserved side prunes nothing, so the scan grows with every day that the table keeps.

        The rule is silent for a join on the day, a LIMIT, a look at partition values alone, a load that
        passes each row's day on, and a first load: a file named `init`, `backfill` or `bootstrap`, or a
        statement that fills a table which another carries forward. A scheduled aggregate of all history is a `window-rescan`.
        """,
        "SELECT user_id, sum(if(dt >= date_sub('${today}', 6), amount, 0)) FROM orders GROUP BY user_id",
        """
        SELECT user_id, sum(amount) FROM orders
        WHERE dt >= date_sub('${today}', 6) AND dt <= '${today}' GROUP BY user_id
        """,
        "None: a filter also drops the groups that have no row in the window, which only you can judge.",
        """
        Not measured. Hive and Spark both prune by those conjuncts of a filter that name partition
        columns alone, so the gain is the share of days outside the window.
        """);
  }

  @Override
  public List<Finding> check(RuleContext context) {

    return WindowReads.in(context).stream()
        .filter(read -> read.takesEveryDay() && !WindowRescan.summarizesHistory(context, read))
        .filter(read -> isWorthSaying(read) && !FirstLoads.includes(context))
        .filter(read -> !isTarget(context, read))
        .map(read -> Finding.of(this, read.span(), message(read), RANK))
        .toList();
  }

  private static boolean isWorthSaying(WindowRead read) {
    if (!read.conditionalAggregates().isEmpty()) {
      return read.evidence() != AssumedPartitions.Evidence.NONE;
    }
    Query query = read.consumer().query();
    boolean takesAnyRows =
        query != null
            && query.limited()
            && query.orderBy().isEmpty()
            && !read.consumer().aggregates();
    return read.evidence() == AssumedPartitions.Evidence.STATED
        && !takesAnyRows
        && !read.readsOnlyPartitionValues()
        && !passesDayOn(read);
  }

  /** A job looks at all that it has written so far to tell which rows are new. */
  private static boolean isTarget(RuleContext context, WindowRead read) {
    return FirstLoads.targets(context.model())
        .anyMatch(target -> target.last().equals(read.table().name().last()));
  }

  /** A first load, or a report by day, wants every day. */
  private static boolean passesDayOn(WindowRead read) {
    return read.scan().blocks().get(0).select().items().stream()
            .anyMatch(item -> read.isDay(item.expression()))
        && read.consumer().select().items().stream()
            .anyMatch(item -> read.isDay(item.expression()));
  }

  private static String message(WindowRead read) {
    String cause =
        read.conditionalAggregates().isEmpty()
            ? "no filter on %s prunes it"
            : "%s is tested only inside aggregates, which prunes nothing";
    return "Every partition of %s is read: %s.%s"
        .formatted(read.tableName(), cause.formatted(read.dayColumns()), read.caveat());
  }
}
