package dev.windrow.sql;

import static java.util.Objects.requireNonNull;

import dev.windrow.script.Span;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinCriteriaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationExtensionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalTableIdentifierReferenceContext;
import org.jspecify.annotations.Nullable;

/** Builds the model of a FROM clause from its parse tree. */
final class RelationReader {
  private final Source source;
  private final QueryReader queries;

  RelationReader(Source source, QueryReader queries) {
    this.source = source;
    this.queries = queries;
  }

  Relation from(FromClauseContext from) {
    if (from.pivotClause() != null
        || from.unpivotClause() != null
        || from.relation().stream().anyMatch(relation -> relation.LATERAL() != null)) {
      return opaque(from, null);
    }
    Relation joined = null;
    for (RelationContext relation : from.relation()) {
      if (!isPlain(relation)) {
        return opaque(from, null);
      }
      // Spark reads "a, b JOIN c" as "(a, b) JOIN c".
      Relation first = primary(relation.relationPrimary());
      joined =
          joins(
              joined == null
                  ? first
                  : new Relation.Join(
                      joined.span().through(first.span()),
                      Relation.Join.Type.CROSS,
                      joined,
                      first,
                      null,
                      List.of()),
              relation);
    }
    return requireNonNull(joined);
  }

  private static boolean isPlain(RelationContext relation) {
    return relation.relationExtension().stream()
        .map(RelationExtensionContext::joinRelation)
        .allMatch(
            join ->
                join != null
                    && join.NATURAL() == null
                    && join.LATERAL() == null
                    && join.ASOF() == null
                    && (join.joinPostfix() == null || join.joinPostfix().joinCriteria() != null));
  }

  private Relation joins(Relation first, RelationContext relation) {
    Relation joined = first;
    for (RelationExtensionContext extension : relation.relationExtension()) {
      JoinRelationContext join = extension.joinRelation();
      JoinCriteriaContext criteria =
          join.joinPostfix() == null ? null : join.joinPostfix().joinCriteria();
      BooleanExpressionContext on = criteria == null ? null : criteria.booleanExpression();
      joined =
          new Relation.Join(
              joined.span().through(source.span(join)),
              type(join.joinType()),
              joined,
              primary(join.right),
              on == null ? null : queries.expressions().read(on),
              Source.names(criteria == null ? null : criteria.identifierList()));
    }
    return joined;
  }

  private static Relation.Join.Type type(JoinTypeContext type) {
    String words = type.getText().toUpperCase(Locale.ROOT);
    return Stream.of("SEMI", "ANTI", "CROSS", "LEFT", "RIGHT", "FULL")
        .filter(words::contains)
        .findFirst()
        .map(Relation.Join.Type::valueOf)
        .orElse(Relation.Join.Type.INNER);
  }

  private Relation primary(RelationPrimaryContext primary) {
    Span span = source.span(primary);
    if (primary instanceof TableNameContext table) {
      TemporalTableIdentifierReferenceContext reference = table.temporalTableIdentifierReference();
      IdentifierReferenceContext name = reference.identifierReference();
      return new Relation.Table(
          span,
          source.span(name),
          Source.tableName(name),
          alias(table.tableAlias()),
          columnAliases(table.tableAlias()),
          table.getChildCount() == 2
              && reference.getChildCount() == 1
              && name.multipartIdentifier() != null);
    }
    if (primary instanceof AliasedQueryContext derived && derived.sample() == null) {
      return new Relation.Derived(
          span,
          queries.query(derived.query()),
          alias(derived.tableAlias()),
          columnAliases(derived.tableAlias()));
    }
    if (primary instanceof AliasedRelationContext nested
        && nested.sample() == null
        && alias(nested.tableAlias()) == null
        && isPlain(nested.relation())) {
      return joins(primary(nested.relation().relationPrimary()), nested.relation());
    }
    ParserRuleContext aliased =
        primary.getChild(0) instanceof ParserRuleContext only ? only : primary;
    return opaque(primary, aliased.getRuleContext(TableAliasContext.class, 0));
  }

  private Relation opaque(ParserRuleContext tree, @Nullable TableAliasContext alias) {
    return new Relation.Opaque(
        source.span(tree), alias(alias), columnAliases(alias), queries.nested(tree));
  }

  private static @Nullable String alias(@Nullable TableAliasContext alias) {
    return alias == null || alias.strictIdentifier() == null
        ? null
        : Source.name(alias.strictIdentifier());
  }

  private static List<String> columnAliases(@Nullable TableAliasContext alias) {
    return Source.names(alias == null ? null : alias.identifierList());
  }
}
