package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.windrow.TestEngine;
import dev.windrow.engine.Session;
import dev.windrow.plan.Strategy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Executes each job of {@code jobs.sql}, or those that {@code -Dwindrow.job} matches, as written
 * and through Windrow.
 */
class JobsTest {
  private static final String WEEK = "dt > date_sub('${today}', 7) AND dt <= '${today}'";

  @TestFactory
  Stream<DynamicTest> jobs() throws IOException {
    Session session = TestEngine.session();
    String database = TestEngine.useNewDatabase(session);
    TestEngine.rows(session, resource("warehouse.sql"));
    return Stream.of(resource("jobs.sql").split("(?m)^-- # "))
        .skip(1)
        .filter(Pattern.compile(System.getProperty("windrow.job", "")).asPredicate())
        .map(job -> job.split("\n", 2))
        .map(
            job ->
                DynamicTest.dynamicTest(
                    job[0], () -> check(database, job[0], job[1].replace("WEEK", WEEK))));
  }

  private static void check(String database, String title, String job) {
    String expected = title.replaceFirst(":.*", "");
    String named = expected.replaceFirst("^not ", "").replaceFirst("\\+.*", "");
    Optional<Strategy> strategy =
        Stream.of(Strategy.values()).filter(one -> one.toString().equals(named)).findFirst();
    Trial trial = new Trial(database, strategy.orElse(Strategy.INCREMENTAL));
    Outcome outcome = trial.check(job, "2024-03-01");
    if (strategy.isEmpty()) {
      assertThat(outcome.mainReason().map(why -> why.reason().toString()))
          .as("%s: %s", title, outcome)
          .hasValue(expected);
    } else if (expected.startsWith("not ")) {
      assertThat(outcome.windows().get(0).note()).as(title).startsWith(named + " does not fit");
    } else {
      outcome = trial.check(job, "2024-03-02");
      assertThat(outcome.declined()).as(title).allMatch(Declined::isRoutine);
      assertThat(outcome.strategy())
          .as("%s: %s", title, outcome)
          .matches(expected.replace("+", "\\+"));
      assertThat(outcome.windows()).as(title).allMatch(window -> window.daysRead() <= 1);
    }
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(JobsTest.class, name), StandardCharsets.UTF_8);
  }
}
