package dev.windrow.rules;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Dialect;
import java.util.List;

/** Makes the reference from the rules themselves, in Markdown. */
public final class RuleReference {
  private RuleReference() {}

  /** The whole of {@code docs/rules.md}. */
  public static String of(List<Rule> rules) {
    return """
        # Rules

        <!-- Generated from the rules. To renew it: mvn test -Dtest=RuleReferenceTest -Drenew -->

        `windrow check` applies a rule only for the dialects in which it saves work or guards results.
        `windrow check --explain RULE` prints one section of this page.

        "The benchmark" is `mvn test -Dtest=RuleBenchmark`. It compares executor CPU before and after a fix,
        on Spark 4.3.0 with two AMD EPYC cores and a million Parquet rows, and takes the better of two runs.
        Figures for 12 million rows are single runs of the same kind of query, in a warm JVM.

        | Rule | Finds | Dialects |
        |---|---|---|
        """
        + rules.stream().map(RuleReference::row).collect(joining())
        + rules.stream().map(rule -> "\n" + page(rule)).collect(joining());
  }

  /** One rule's section. */
  public static String page(Rule rule) {
    RuleDoc doc = rule.doc();
    return """
        ## %s

        %s Dialects: %s.

        %s

        ```sql
        -- Before
        %s

        -- After
        %s
        ```

        **Fix.** %s

        **Evidence.** %s
        """
        .formatted(
            rule.name(),
            doc.summary().strip(),
            dialects(rule),
            doc.explanation().strip(),
            doc.before().strip(),
            doc.after().strip(),
            doc.fix().strip(),
            doc.evidence().strip());
  }

  private static String row(Rule rule) {
    return "| [`%s`](#%s) | %s | %s |\n"
        .formatted(rule.name(), rule.name(), rule.doc().summary().strip(), dialects(rule));
  }

  private static String dialects(Rule rule) {
    return rule.dialects().size() == Dialect.values().length
        ? "all"
        : rule.dialects().stream().sorted().map(Dialect::toString).collect(joining(", "));
  }
}
