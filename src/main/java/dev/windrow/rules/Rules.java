package dev.windrow.rules;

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
          new MissingPartitionFilter());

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
