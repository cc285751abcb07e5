package dev.windrow.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Rules;
import dev.windrow.script.SourceFile;
import java.util.List;

/** Checks jobs that are given as text. */
final class Checks {
  private Checks() {}

  static Input input(String name, String text) {
    return new Input(name, () -> new SourceFile(name, text));
  }

  static CheckResult check(String rule, Fixing fixing, String ddl, Input job) {
    return new Checker(
            List.of(Rules.named(rule).orElseThrow()), Dialect.SPARK3, fixing, Baseline.NONE)
        .check(List.of(job), List.of(input("ddl.sql", ddl)), Warehouse.NONE);
  }

  /** The findings of one rule in a job, all of whose statements must be read. */
  static List<Problem> problems(String rule, String ddl, String sql) {
    CheckResult result = check(rule, Fixing.NONE, ddl, input("job.sql", sql));
    assertThat(result.unreadable()).isEmpty();
    return result.problems();
  }

  /** The job after all the fixes of one rule, which must leave the rule nothing to find. */
  static String fixed(String rule, String ddl, Input job) {
    CheckResult result = check(rule, Fixing.ALL, ddl, job);
    assertThat(result.isClean()).isTrue();
    return result.fixed().get(0).after();
  }
}
