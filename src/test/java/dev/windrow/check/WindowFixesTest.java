package dev.windrow.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.engine.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These fixes are meant to change the rows, so each form is run and its count is compared. */
class WindowFixesTest {
  private static final String DDL =
      """
      CREATE TABLE iso (n INT) PARTITIONED BY (dt STRING) STORED AS PARQUET;
      CREATE TABLE compact (n INT) PARTITIONED BY (ds STRING COMMENT 'yyyyMMdd') STORED AS PARQUET;
      """;

  private static Session session;

  @BeforeAll
  static void fillTables() {
    session = TestEngine.session();
    TestEngine.useNewDatabase(session);
    TestEngine.rows(
        session,
        DDL
            + """
            INSERT INTO iso VALUES (1, '2024-02-20'), (1, '2024-02-29'), (1, '2024-03-01'), (1, '2024-03-02');
            INSERT INTO compact SELECT n, replace(dt, '-', '') FROM iso
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          window-open-ended      | 3 | 2 | iso WHERE dt > date_sub('{{ ds }}', 7)
          window-selects-nothing | 0 | 1 | iso WHERE dt = {{ ds }}
          window-selects-nothing | 0 | 2 | compact WHERE ds > date_sub('{{ ds_nodash }}', 7) AND ds <= '{{ ds_nodash }}'
          window-selects-nothing | 0 | 2 | compact WHERE ds BETWEEN date_sub('{{ ds }}', 7) AND to_date('{{ ds }}')
          window-selects-nothing | 0 | 1 | compact WHERE datediff('{{ ds }}', ds) BETWEEN 1 AND 6
          """)
  void theFixedWindowTakesTheDaysThatWereMeant(String rule, int before, int after, String from) {
    String sql = "SELECT count(*) FROM " + from;
    assertThat(count(sql)).isEqualTo(before);
    assertThat(count(Checks.fixed(rule, DDL, Checks.input("job.sql", sql)))).isEqualTo(after);
  }

  private static int count(String template) {
    String sql = template.replace("{{ ds }}", "2024-03-01").replace("{{ ds_nodash }}", "20240301");
    return Integer.parseInt(TestEngine.rows(session, sql).get(0));
  }
}
