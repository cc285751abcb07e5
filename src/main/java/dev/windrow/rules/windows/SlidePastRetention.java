package dev.windrow.rules.windows;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Node;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.Statement;
import dev.windrow.window.WindowShape;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** A hand-written slide whose expired day has already left the source. */
public final class SlidePastRetention implements Rule {
  /** A slide reads the new day and one expired day for each of a few windows. */
  private static final int MAX_DAYS = 5;

  @Override
  public String name() {
    return "slide-past-retention";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A hand-written slide that subtracts a day which the source no longer keeps.",
        """
        Yesterday's total, plus today, minus the day that left the window: if the source keeps only as
        many days as the window has, that day is gone, nothing is subtracted, and counts grow for ever.

        Retention is taken from the properties `partition.retention.period`, `retention` and
        `lifecycle`, or from a job that drops the partition of some days ago. Without it the rule is
        silent.
        """,
        """
        -- clicks has TBLPROPERTIES ('partition.retention.period' = '60d')
        INSERT OVERWRITE TABLE totals PARTITION (dt = '${today}')
        SELECT query, sum(n) FROM (
          SELECT query, n FROM totals WHERE dt = date_sub('${today}', 1)
          UNION ALL SELECT query, 1 FROM clicks WHERE dt = '${today}'
          UNION ALL SELECT query, -1 FROM clicks WHERE dt = date_sub('${today}', 60)
        ) t GROUP BY query
        """,
        """
        -- windrow run slides this over partials of its own.
        INSERT OVERWRITE TABLE totals PARTITION (dt = '${today}')
        SELECT query, count(*) FROM clicks
        WHERE dt > date_sub('${today}', 60) AND dt <= '${today}' GROUP BY query
        """,
        "None. Keep one more day, or write the plain window and let `windrow run` slide it.",
        "Rests on a missing partition reading as no rows, in Hive and in Spark. It guards results.");
  }

  @Override
  public List<Finding> check(RuleContext context) {
    if (!isSlide(context.model())) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    for (WindowRead read : WindowReads.in(context)) {
      OptionalInt kept = Retention.of(read.table());
      WindowShape shape = read.shape().orElse(null);
      if (kept.isEmpty() || shape == null || shape.first() == null || shape.days() > MAX_DAYS) {
        continue;
      }
      long age = ChronoUnit.DAYS.between(shape.first(), shape.runDate());
      if (age >= kept.getAsInt() && shape.kind() != WindowShape.Kind.FIXED) {
        String message =
            "This subtracts the day %d days before the run, but %s keeps only %d days. Nothing is subtracted, and the totals grow for ever."
                .formatted(age, read.tableName(), kept.getAsInt());
        findings.add(Finding.of(this, read.place(), message, Finding.WRONG_ROWS));
      }
    }
    return findings;
  }

  private static boolean isSlide(Statement statement) {
    return FirstLoads.feedsOnItself(statement)
        && statement
            .walk(SelectItem.class)
            .flatMap(Node::walk)
            .anyMatch(SlidePastRetention::subtracts);
  }

  private static boolean subtracts(Node node) {
    return (node instanceof Expr.Operator operator && operator.symbol().equals("-"))
        || (node instanceof Expr.Literal literal && literal.value().startsWith("-"));
  }
}
