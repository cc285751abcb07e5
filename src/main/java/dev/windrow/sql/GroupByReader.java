package dev.windrow.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupByClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingAnalyticsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingElementContext;

/** Builds the model of a GROUP BY clause, in Hive's spelling or the standard's. */
final class GroupByReader {
  private final Source source;
  private final ExprReader expressions;

  GroupByReader(Source source, ExprReader expressions) {
    this.source = source;
    this.expressions = expressions;
  }

  GroupBy read(AggregationClauseContext clause) {
    List<Expr> all = new ArrayList<>();
    List<List<Expr>> sets = new ArrayList<>();
    GroupBy.Kind kind = GroupBy.Kind.PLAIN;
    for (GroupByClauseContext element : clause.groupByClause()) {
      if (element.expression() != null) {
        all.add(expressions.read(element.expression()));
      } else {
        GroupingAnalyticsContext analytics = element.groupingAnalytics();
        boolean alone =
            clause.groupByClause().size() == 1
                && analytics.groupingElement().stream().allMatch(set -> set.groupingSet() != null);
        kind = alone ? kind(analytics.getStart().getText()) : GroupBy.Kind.MIXED;
        collect(analytics, sets);
      }
    }
    clause.groupingExpressions.forEach(key -> all.add(expressions.read(key.expression())));
    clause.groupingSet().forEach(set -> sets.add(expressions.readAll(set.expression())));
    sets.forEach(all::addAll);
    if (clause.kind != null) {
      kind = kind(clause.kind.getText());
      if (kind != GroupBy.Kind.SETS) {
        all.forEach(key -> sets.add(List.of(key)));
      }
    }
    return new GroupBy(source.span(clause), kind, all, sets);
  }

  private void collect(GroupingAnalyticsContext analytics, List<List<Expr>> sets) {
    analytics.groupingSet().forEach(set -> sets.add(expressions.readAll(set.expression())));
    for (GroupingElementContext element : analytics.groupingElement()) {
      if (element.groupingSet() != null) {
        sets.add(expressions.readAll(element.groupingSet().expression()));
      } else {
        collect(element.groupingAnalytics(), sets);
      }
    }
  }

  private static GroupBy.Kind kind(String keyword) {
    return switch (keyword.toLowerCase(Locale.ROOT)) {
      case "rollup" -> GroupBy.Kind.ROLLUP;
      case "cube" -> GroupBy.Kind.CUBE;
      default -> GroupBy.Kind.SETS;
    };
  }
}
