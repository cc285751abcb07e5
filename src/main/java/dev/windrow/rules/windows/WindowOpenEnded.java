package dev.windrow.rules.windows;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Snippet;
import dev.windrow.sql.Expr;
import dev.windrow.window.Layout;
import dev.windrow.window.WindowShape;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A window that starts some days before the run date, and does not end. */
public final class WindowOpenEnded implements Rule {
  /** Only a backfill goes wrong, so this ranks below the rescan of the same window. */
  private static final double RANK = 1.5;

  @Override
  public String name() {
    return "window-open-ended";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A window with no upper bound, so that a backfill reads later days.",
        """
        On the day itself no later partition exists, and the job is right. Run again a week later, its
        30 days are 37. A window that counts back from `current_date` cannot be backfilled, and is
        not reported.
        """,
        "SELECT count(*) FROM clicks WHERE dt >= date_sub('${today}', 29)",
        "SELECT count(*) FROM clicks WHERE dt >= date_sub('${today}', 29) AND dt <= '${today}'",
        """
        Ends the window on the run date. Unsafe: a backfill then gives other rows, and a partition
        such as `9999-12-31` is no longer read.
        """,
        "Rests on evaluating the window over a calendar. It guards results on every engine.");
  }

  @Override
  public List<Finding> check(RuleContext context) {
    RunDates runDates = new RunDates(context.statement());
    return WindowReads.in(context).stream()
        .filter(read -> read.shape().filter(WindowOpenEnded::isOpen).isPresent())
        .filter(read -> read.evidence() != AssumedPartitions.Evidence.USE)
        .filter(read -> read.tests().stream().anyMatch(test -> runDates.hasVariable(test.span())))
        .filter(read -> read.window().undecided() == null)
        .map(
            read ->
                Finding.of(
                        this,
                        read.place(),
                        "%s has no upper bound, so a rerun or a backfill also reads the later days of %s.%s"
                            .formatted(read.dayColumns(), read.tableName(), read.caveat()),
                        RANK)
                    .with(fix(context, read)))
        .toList();
  }

  private static boolean isOpen(WindowShape shape) {
    LocalDate first = shape.first();
    return shape.last() == null && first != null && first.isBefore(shape.runDate());
  }

  private static Optional<Fix> fix(RuleContext context, WindowRead read) {
    Layout layout = read.window().layout();
    Expr test = read.tests().get(0);
    String runDate = layout.valuesOn(read.shape().orElseThrow().runDate()).get(0);
    Optional<Expr.Literal> bound =
        Stream.concat(test.walk(Expr.Literal.class), context.model().walk(Expr.Literal.class))
            .filter(literal -> literal.value().equals(runDate))
            .filter(literal -> !context.statement().standInsWithin(literal.span()).isEmpty())
            .findFirst();
    boolean isPlainComparison =
        test instanceof Expr.Operator comparison && comparison.symbol().matches("[<>]=?");
    if (layout.dayColumns().size() > 1 || bound.isEmpty() || !isPlainComparison) {
      return Optional.empty();
    }
    return test.subexpressions()
        .filter(read::isDay)
        .findFirst()
        .map(day -> Snippet.fill(" AND {} <= {}", Snippet.copy(day), Snippet.copy(bound.get())))
        .map(upper -> Fix.unsafe(List.of(Fix.Change.insert(test.span().end(), upper))));
  }
}
