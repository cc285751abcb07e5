package dev.windrow.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.catalog.CatalogEntry.Table;
import dev.windrow.sql.DdlReader;
import dev.windrow.sql.Name;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OfflineCatalogTest {
  private static final Catalyst CATALYST = new Catalyst(Dialect.SPARK3);

  private static Catalog catalog(String... statements) {
    Schema schema = new Schema();
    Stream.of(statements)
        .flatMap(statement -> DdlReader.read(statement).stream())
        .forEach(fact -> schema.add(fact, Name.of()));
    return new OfflineCatalog(new Schema(), schema.finish(), Name.of(), CATALYST);
  }

  private static Table table(Catalog catalog, String... name) {
    return (Table) catalog.lookUp(Name.of(name)).orElseThrow();
  }

  @Test
  void hiveOnlyClausesCostNoColumns() {
    Table table =
        table(
            catalog(
                """
                CREATE EXTERNAL TABLE IF NOT EXISTS `dw`.`T` (
                  `Id` INTEGER NOT NULL DISABLE NOVALIDATE COMMENT 'a, b) c',
                  price DECIMAL(16, 2) DEFAULT 0,
                  items ARRAY<STRUCT<sku:VARCHAR(9) COMMENT 'x', n:MAP<STRING, ARRAY<INT>>>>,
                  comment STRING,
                  CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE RELY)
                PARTITIONED BY (dt STRING COMMENT 'yyyyMMdd')
                SKEWED BY (id) ON (1, 2) STORED AS DIRECTORIES
                STORED BY 'some.Handler' TBLPROPERTIES ('numRows' = '7')
                """),
            "t");
    assertThat(table.columns())
        .containsExactly(
            new Column("id", "int"),
            new Column("price", "decimal(16,2)"),
            new Column("items", "array<struct<sku:string,n:map<string,array<int>>>>"),
            new Column("comment", "string"),
            new Column("dt", "string"));
    assertThat(table.properties()).containsEntry("numRows", "7").containsKey(Schema.COMPACT_DAYS);
    assertThat(table.complete()).isTrue();
  }

  @Test
  void partitionColumnsOfADataSourceTableComeLast() {
    Catalog catalog =
        catalog(
            "CREATE TABLE b LIKE a",
            "CREATE TABLE a (d DATE, x INT) USING parquet PARTITIONED BY (d)");
    assertThat(table(catalog, "b").columns())
        .containsExactly(new Column("x", "int"), new Column("d", "date"));
  }

  @Test
  void aWriteShowsPartitionColumnsAndNoMore() {
    Table table =
        table(catalog("INSERT OVERWRITE TABLE t PARTITION (dt = 'x', hr) SELECT 1, 2"), "t");
    assertThat(Column.names(table.partitionColumns())).containsExactly("dt", "hr");
    assertThat(table.complete()).isFalse();
  }

  @Test
  void columnsThatChangeAreNotTrusted() {
    String create = "CREATE TABLE t (a INT, b INT)";
    assertThat(table(catalog(create, "ALTER TABLE t ADD COLUMNS (c INT)"), "t").complete())
        .isFalse();
    Table twice = table(catalog(create, "CREATE TABLE t (a INT, b STRING)"), "t");
    assertThat(twice.columns()).containsExactly(new Column("a", "int"));
    assertThat(twice.complete()).isFalse();
  }

  @Test
  void aNameMatchesAcrossDatabasesOnlyIfThatIsNoGuess() {
    Catalog catalog =
        catalog("CREATE TABLE a.t (x INT)", "CREATE TABLE b.t (y INT)", "CREATE TABLE a.u (z INT)");
    assertThat(catalog.lookUp(Name.of("t"))).isEmpty();
    assertThat(catalog.lookUp(Name.of("b", "u"))).isEmpty();
    assertThat(table(catalog, "u").name()).isEqualTo(Name.of("a", "u"));
  }

  @Test
  void mySqlTablesAreLeftOut() {
    assertThat(catalog("CREATE TABLE t (id int) ENGINE = InnoDB").lookUp(Name.of("t"))).isEmpty();
  }

  @Test
  void findsTheTypesOfAQuery() {
    Catalog catalog = catalog("CREATE TABLE t (p DECIMAL(16,2))");
    assertThat(catalog.columnsOf("WITH c AS (SELECT t.p FROM t) SELECT avg(p) AS a FROM c"))
        .contains(List.of(new Column("a", "decimal(20,6)")));
    assertThat(catalog.columnsOf("SELECT p FROM unknown")).isEmpty();
    assertThat(catalog.columnsOf("SELECT my_udf(p) FROM t")).isEmpty();
  }

  @Test
  void evaluatesFiltersAndLateralViews() {
    Rows days =
        new Rows(
            List.of(new Column("dt", "string"), new Column("n", "int")),
            List.of(List.of("2024-02-28", "1"), List.of("2024-03-01", "2")));
    String query =
        "SELECT n + 1, w, nullif(w, 1) FROM wr__input LATERAL VIEW explode(array(1, 7)) v AS w"
            + " WHERE dt BETWEEN date_sub('2024-03-01', w - 1) AND '2024-03-01'";
    assertThat(catalog().evaluate(days, query))
        .containsExactly(
            List.of("2", "7", "7"), Arrays.asList("3", "1", null), List.of("3", "7", "7"));
    assertThatThrownBy(() -> catalog().evaluate(days, "SELECT nope FROM wr__input"))
        .isInstanceOf(EngineError.class);
  }
}
