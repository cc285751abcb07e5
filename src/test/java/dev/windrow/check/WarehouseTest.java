package dev.windrow.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Dialect;
import dev.windrow.engine.Session;
import dev.windrow.rules.Rules;
import dev.windrow.rules.TableStatistics;
import dev.windrow.sql.Name;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarehouseTest {
  @Test
  void givesPartitionsAndStatistics() {
    Session session = TestEngine.session();
    String database = TestEngine.useNewDatabase(session);
    TestEngine.rows(
        session,
        """
        CREATE TABLE visits (k INT) PARTITIONED BY (dt STRING) STORED AS PARQUET;
        INSERT INTO visits VALUES (1, '2024-03-01'), (NULL, '2024-03-01'), (NULL, '2024-03-01');
        ANALYZE TABLE visits COMPUTE STATISTICS FOR COLUMNS k
        """);
    Warehouse warehouse = Warehouse.of(session);

    CatalogEntry.Table table =
        (CatalogEntry.Table) warehouse.lookUp(Name.of("visits")).orElseThrow();
    TableStatistics statistics = new TableStatistics(table.properties());
    assertThat(statistics.rows()).hasValue(3);
    assertThat(statistics.nulls("k")).hasValue(2);

    Input job =
        Checks.input(
            "job.sql", "USE " + database + "; SELECT k FROM visits; SELECT * FROM `a b`.`c-d`");
    CheckResult result =
        new Checker(Rules.ALL, Dialect.SPARK3, Fixing.NONE, Baseline.NONE)
            .check(List.of(job), List.of(), warehouse);
    assertThat(result.problems())
        .extracting(Problem::rule)
        .containsExactly("missing-partition-filter");
  }
}
