package dev.windrow.rules;

import dev.windrow.rules.aggregates.AggregateBeforeCube;
import dev.windrow.rules.aggregates.DistinctToGroupBy;
import dev.windrow.rules.aggregates.MergeGroupBys;
import dev.windrow.rules.aggregates.SeveralDistincts;
import dev.windrow.rules.filters.LateFilter;
import dev.windrow.rules.joins.CartesianJoin;
import dev.windrow.rules.joins.JoinKeyTypes;
import dev.windrow.rules.joins.JoinKeysDiffer;
import dev.windrow.rules.joins.JoinOrder;
import dev.windrow.rules.joins.MapJoin;
import dev.windrow.rules.joins.NullKeySkew;
import dev.windrow.rules.tables.RepeatedSubquery;
import dev.windrow.rules.tables.UnusedColumns;
import dev.windrow.rules.windows.MissingPartitionFilter;
import dev.windrow.rules.windows.SlidePastRetention;
import dev.windrow.rules.windows.WindowOpenEnded;
import dev.windrow.rules.windows.WindowRescan;
import dev.windrow.rules.windows.WindowSelectsNothing;
import java.util.List;
import java.util.Optional;

/** The registry of rules. */
public final class Rules {
  /** In the order of the reference. */
  public static final List<Rule> ALL =
      List.of(
          new WindowRescan(),
          new WindowSelectsNothing(),
          new WindowOpenEnded(),
          new SlidePastRetention(),
          new MissingPartitionFilter(),
          new DistinctToGroupBy(),
          new SeveralDistincts(),
          new MergeGroupBys(),
          new AggregateBeforeCube(),
          new JoinOrder(),
          new JoinKeysDiffer(),
          new LateFilter(),
          new UnusedColumns(),
          new RepeatedSubquery(),
          new NullKeySkew(),
          new MapJoin(),
          new JoinKeyTypes(),
          new CartesianJoin());

  private Rules() {}

  public static Optional<Rule> named(String name) {
    return ALL.stream().filter(rule -> rule.name().equals(name)).findFirst();
  }

  /** The findings of those rules that apply to the context's dialect. */
  public static List<Finding> check(List<Rule> rules, RuleContext context) {
    return rules.stream()
        .filter(rule -> rule.dialects().contains(context.dialect()))
        .flatMap(rule -> rule.check(context).stream())
        .toList();
  }
}
