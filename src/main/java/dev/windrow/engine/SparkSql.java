package dev.windrow.engine;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.EngineError;
import dev.windrow.catalog.Rows;
import dev.windrow.sql.Name;
import dev.windrow.sql.SqlText;
import java.io.IOException;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A session of a Spark that runs in this process. */
final class SparkSql implements Session {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?is)set\\s[^=]*=.*|set\\s+time\\s+zone\\b.*");

  private final SparkSession spark;
  private final UsageMeter meter;
  private final SparkTables tables;

  SparkSql(SparkSession spark, UsageMeter meter) {
    this.spark = spark;
    this.meter = meter;
    this.tables = new SparkTables(spark);
  }

  @Override
  public void execute(String statement, Consumer<String> rows) {
    List<String> lines;
    try {
      lines = active(statement, () -> printed(spark.sql(statement).queryExecution()));
    } catch (EngineError e) {
      // The second algorithm shows each task's files at once, before the job commits.
      String committer =
          spark
              .sessionState()
              .newHadoopConf()
              .get("mapreduce.fileoutputcommitter.algorithm.version");
      throw "1".equals(committer)
          ? e
          : new EngineError(String.valueOf(e.getMessage()), e.offset(), false, e.getCause());
    } finally {
      tables.forget();
    }
    if (!ASSIGNMENT.matcher(statement).matches()) {
      lines.forEach(rows);
    }
  }

  @Override
  public Map<String, String> statistics(CatalogEntry.Table table) {
    return tables.statistics(table);
  }

  @Override
  public Optional<CatalogEntry> lookUp(Name name) {
    return active("", () -> tables.lookUp(name));
  }

  @Override
  public Optional<List<Column>> columnsOf(String query) {
    return active("", () -> Optional.of(Schemas.columns(analyzed(query).schema())));
  }

  @Override
  public List<List<@Nullable String>> evaluate(Rows input, String query) {
    return active(
        "",
        () -> {
          StructType schema = Schemas.struct(input.columns());
          String zone = spark.sessionState().conf().sessionLocalTimeZone();
          LocalRelation relation =
              new LocalRelation(
                  Scala.toSeq(
                      List.<Attribute>copyOf(Scala.list(DataTypeUtils.toAttributes(schema)))),
                  Scala.toSeq(
                      input.values().stream().map(row -> Schemas.row(schema, row, zone)).toList()),
                  false,
                  Option.empty());
          Dataset.ofRows(spark, relation).createOrReplaceTempView(INPUT);
          try {
            return asText(analyzed(query));
          } finally {
            spark.sessionState().catalog().dropTempView(INPUT);
          }
        });
  }

  @Override
  public boolean isUserFunction(String name) {
    return spark.sessionState().catalog().isTemporaryFunction(new FunctionIdentifier(name));
  }

  @Override
  public String currentDatabase() {
    return spark.sessionState().catalog().getCurrentDatabase();
  }

  @Override
  public Sources sources() {
    return new SparkSources(spark, tables);
  }

  @Override
  public Storage storage(String database) {
    return new SparkStorage(spark, database);
  }

  @Override
  public String circumstances() {
    return List.of(
            spark.sparkContext().sparkUser(),
            spark.version(),
            Runtime.version().feature(),
            TimeZone.getDefault().getID(),
            Locale.getDefault(),
            Settings.bearingOnResults(spark.sessionState().conf()))
        .toString();
  }

  @Override
  public String definition(String function) {
    return active(
        "",
        () -> {
          ExpressionInfo info =
              spark
                  .sessionState()
                  .catalog()
                  .lookupFunctionInfo(
                      spark.sessionState().sqlParser().parseFunctionIdentifier(function));
          boolean isSql = "sql_udf".equals(info.getSource());
          return isSql ? info.getUsage() : info.getClassName() + jarHash(info.getClassName());
        });
  }

  @Override
  public Optional<String> unsupportedSetting() {
    return Settings.unsupported(spark.sessionState().conf());
  }

  @Override
  public Usage takeUsage() {
    return meter.take(spark.sparkContext());
  }

  private String jarHash(String className) throws ClassNotFoundException, IOException {
    CodeSource jar =
        Class.forName(className, false, spark.sharedState().jarClassLoader())
            .getProtectionDomain()
            .getCodeSource();
    return Resources.asByteSource(jar.getLocation()).hash(Hashing.sha256()).toString();
  }

  private <T> T active(String sql, Callable<T> action) {
    SparkSession.setActiveSession(spark);
    return SparkErrors.translate(sql, action);
  }

  /** Parses as a query only, so that nothing can execute here. */
  private Dataset<Row> analyzed(String query) throws ParseException {
    LogicalPlan plan = spark.sessionState().sqlParser().parseQuery(query);
    return Dataset.ofRows(spark, plan);
  }

  private static List<String> printed(QueryExecution execution) {
    if (execution.analyzed().output().isEmpty()) {
      return List.of();
    }
    return Scala.list(
        SQLExecution.withNewExecutionId(
            execution,
            Option.empty(),
            () -> HiveResult.hiveResultString(execution.executedPlan())));
  }

  private static List<List<@Nullable String>> asText(Dataset<Row> result) {
    String[] names =
        IntStream.range(0, result.schema().size()).mapToObj(i -> "c" + i).toArray(String[]::new);
    String[] casts =
        Stream.of(names).map(name -> SqlText.cast(name, "string")).toArray(String[]::new);
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (Row row : result.toDF(names).selectExpr(casts).collectAsList()) {
      List<@Nullable String> values = new ArrayList<>();
      for (int i = 0; i < names.length; i++) {
        values.add(row.getString(i));
      }
      rows.add(values);
    }
    return rows;
  }
}
