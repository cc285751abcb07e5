package dev.windrow.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.plan.Strategy;
import dev.windrow.window.Reason;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What {@code auto} decides on sources that are large enough to be measured. */
class AutoTest {
  private static final String WINDOW =
      " FROM events WHERE dt > date_sub('${today}', 12) AND dt <= '${today}' GROUP BY 1";

  private static String database;
  private static Trial trial;

  /** Few rows, made heavy by a column that nothing reads. */
  @BeforeAll
  static void makeSource() {
    database = TestEngine.useNewDatabase(TestEngine.session());
    trial = new Trial(database, Strategy.AUTO);
    trial.sql(
        """
        CREATE TABLE events (id BIGINT, ballast STRING, dt STRING) USING PARQUET OPTIONS (compression 'none') PARTITIONED BY (dt);
        INSERT INTO events SELECT id, repeat(md5(string(id)), 300), concat('2024-03-', 10 + id DIV 100) FROM range(0, 1500, 1, 1);
        CREATE DATABASE %s_state"""
            .formatted(database));
  }

  @Test
  void measuresOnceAndThenRemembersThatStateWouldNotPay() {
    String job = "SELECT id % 7, count(*)" + WINDOW;
    Outcome first = trial.check(job, "2024-03-22");
    assertThat(first.mainReason().orElseThrow().reason()).isEqualTo(Reason.NO_GAIN);
    assertThat(first.sourcePartitionsRead()).as("the window and a sample").isEqualTo(12 + 2);
    Outcome second = trial.check(job, "2024-03-23");
    assertThat(second.mainReason().orElseThrow().reason()).isEqualTo(Reason.NO_GAIN);
    assertThat(second.sourcePartitionsRead()).isEqualTo(12);
  }

  @Test
  void forgetsThatASourceWasSmallOnceItHasGrown() {
    String job = "SELECT id % 5, count(*) FROM events WHERE dt <= '${today}' GROUP BY 1";
    assertThat(
            Stream.of("11", "23", "24")
                .map(day -> trial.check(job, "2024-03-" + day).mainReason().orElseThrow().reason()))
        .containsExactly(Reason.SMALL_SOURCE, Reason.SMALL_SOURCE, Reason.NO_GAIN);
  }
}
