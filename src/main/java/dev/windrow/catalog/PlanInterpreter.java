package dev.windrow.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.optimizer.RewriteWithExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Analyzes queries with Catalyst, and runs the simplest ones row by row. */
final class PlanInterpreter {
  private static final String ZONE = "UTC";

  private final SQLConf settings = new SQLConf();

  PlanInterpreter(Dialect dialect) {
    settings.setConfString("spark.sql.ansi.enabled", Boolean.toString(dialect == Dialect.SPARK4));
    settings.setConfString("spark.sql.session.timeZone", ZONE);
    settings.setConfString(
        "spark.sql.legacy.timeParserPolicy", dialect.isSpark() ? "CORRECTED" : "LEGACY");
  }

  List<Column> columnsOf(String query) {
    return withSettings(
        () ->
            list(analyze(CatalystSqlParser$.MODULE$.parsePlan(query)).output()).stream()
                .map(each -> new Column(each.name(), each.dataType().catalogString()))
                .toList());
  }

  List<List<@Nullable String>> evaluate(Rows input, String query) {
    return withSettings(
        () -> {
          LogicalPlan plan =
              analyze(reading(CatalystSqlParser$.MODULE$.parsePlan(query), table(input)));
          plan = ComputeCurrentTime.apply(ReplaceExpressions.apply(plan));
          plan = ConstantFolding.apply(RewriteWithExpression.apply(plan));
          List<Expression> texts =
              bound(
                  list(plan.output()).stream()
                      .map(each -> cast(each, DataTypes.StringType))
                      .toList(),
                  plan);
          return run(plan).stream().map(row -> texts(texts, row)).toList();
        });
  }

  private static List<@Nullable String> texts(List<Expression> expressions, InternalRow row) {
    List<@Nullable String> texts = new ArrayList<>();
    expressions.forEach(each -> texts.add(Objects.toString(each.eval(row), null)));
    return texts;
  }

  private <T> T withSettings(Supplier<T> work) {
    try {
      return SQLConf.withExistingConf(settings, work::get);
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      throw new EngineError(Objects.toString(e.getMessage(), e.toString()), 0, true, e);
    }
  }

  private static LogicalPlan analyze(LogicalPlan plan) {
    return SimpleAnalyzer$.MODULE$.executeAndCheck(plan, new QueryPlanningTracker(Option.empty()));
  }

  private static LogicalPlan reading(LogicalPlan plan, LogicalPlan input) {
    return plan instanceof UnresolvedRelation
        ? new SubqueryAlias(new AliasIdentifier(Catalog.INPUT), input)
        : plan.mapChildren(child -> reading(child, input));
  }

  private static LogicalPlan table(Rows input) {
    List<StructField> fields =
        input.columns().stream()
            .map(column -> DataTypes.createStructField(column.name(), type(column), true))
            .toList();
    List<InternalRow> rows = new ArrayList<>();
    for (List<@Nullable String> values : input.values()) {
      Object[] row = new Object[fields.size()];
      Arrays.setAll(row, i -> value(values.get(i), fields.get(i).dataType()));
      rows.add(new GenericInternalRow(row));
    }
    StructType schema = DataTypes.createStructType(fields);
    return new LocalRelation(
        seq(List.copyOf(list(DataTypeUtils.toAttributes(schema)))),
        seq(rows),
        false,
        Option.empty());
  }

  private static @Nullable Object value(@Nullable String text, DataType type) {
    Literal literal = new Literal(UTF8String.fromString(text), DataTypes.StringType);
    return type.equals(DataTypes.StringType)
        ? literal.value()
        : cast(literal, type).eval(InternalRow.empty());
  }

  private static DataType type(Column column) {
    return column.type().isEmpty() || column.type().equals("string")
        ? DataTypes.StringType
        : CatalystSqlParser$.MODULE$.parseDataType(column.type());
  }

  private static List<InternalRow> run(LogicalPlan plan) {
    if (plan instanceof LocalRelation table) {
      return list(table.data());
    } else if (plan instanceof OneRowRelation) {
      return List.of(InternalRow.empty());
    } else if (plan instanceof SubqueryAlias alias) {
      return run(alias.child());
    } else if (plan instanceof Filter filter) {
      Expression test = bound(List.of(filter.condition()), filter.child()).get(0);
      return run(filter.child()).stream()
          .filter(row -> Boolean.TRUE.equals(test.eval(row)))
          .toList();
    } else if (plan instanceof Project project) {
      List<Expression> items =
          bound(
              list(project.projectList()).stream().map(Expression.class::cast).toList(),
              project.child());
      return run(project.child()).stream()
          .<InternalRow>map(
              row -> new GenericInternalRow(items.stream().map(item -> item.eval(row)).toArray()))
          .toList();
    } else if (plan instanceof Generate generate) {
      return generate(generate);
    }
    throw new IllegalArgumentException(plan.nodeName() + " cannot be evaluated offline");
  }

  private static List<InternalRow> generate(Generate plan) {
    Generator generator =
        (Generator) bound(List.of((Expression) plan.generator()), plan.child()).get(0);
    List<InternalRow> rows = new ArrayList<>();
    for (InternalRow row : run(plan.child())) {
      int before = rows.size();
      CollectionConverters.asJava(generator.eval(row).iterator())
          .forEachRemaining(generated -> rows.add(new JoinedRow(row, generated)));
      if (plan.outer() && rows.size() == before) {
        rows.add(new JoinedRow(row, new GenericInternalRow(plan.generatorOutput().size())));
      }
    }
    return rows;
  }

  private static List<Expression> bound(List<Expression> expressions, LogicalPlan input) {
    Seq<Attribute> columns = input.output();
    return list(
        BindReferences.bindReferences(seq(expressions), package$.MODULE$.AttributeSeq(columns)));
  }

  private static Expression cast(Expression value, DataType type) {
    return new Cast(value, type, Option.apply(ZONE));
  }

  private static <T> List<T> list(Seq<T> items) {
    return CollectionConverters.asJava(items);
  }

  private static <T> Seq<T> seq(List<T> items) {
    return CollectionConverters.asScala(items).toSeq();
  }
}
