package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStatementBodyContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.HavingClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.HintStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QualifyClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SelectClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhereClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowClauseContext;
import org.jspecify.annotations.Nullable;

/** Builds the model of a query from its parse tree. */
final class QueryReader {
  private final Source source;
  private final ExprReader expressions;
  private final RelationReader relations;

  QueryReader(Source source) {
    this.source = source;
    this.expressions = new ExprReader(source, this);
    this.relations = new RelationReader(source, this);
  }

  ExprReader expressions() {
    return expressions;
  }

  Query query(QueryContext query) {
    return organized(
        source.span(query), ctes(query.ctes()), body(query.queryTerm()), query.queryOrganization());
  }

  /** {@code FROM t SELECT ...}, alone or as a branch of a multi-insert. */
  Query fromFirst(Span span, FromClauseContext from, FromStatementBodyContext body) {
    Span beforeOrdering =
        new Span(
            span.start(),
            body.children.stream()
                .filter(child -> !(child instanceof QueryOrganizationContext))
                .mapToInt(child -> source.span((ParserRuleContext) child).end())
                .max()
                .orElseThrow());
    QueryBody select =
        body.selectClause() == null
            ? new QueryBody.Opaque(beforeOrdering, nested(from))
            : select(beforeOrdering, body, from);
    return organized(span, List.of(), select, body.queryOrganization());
  }

  List<Cte> ctes(@Nullable CtesContext ctes) {
    if (ctes == null) {
      return List.of();
    }
    return ctes.namedQuery().stream()
        .map(
            named ->
                new Cte(
                    source.span(named),
                    Source.name(named.name),
                    Source.names(named.columnAliases),
                    ctes.RECURSIVE() != null,
                    query(named.query())))
        .toList();
  }

  /** The queries, tables and expressions inside a construct that has no model of its own. */
  List<Node> nested(ParseTree tree) {
    List<Node> found = new ArrayList<>();
    for (int i = 0; i < tree.getChildCount(); i++) {
      ParseTree child = tree.getChild(i);
      if (child instanceof QueryContext query) {
        found.add(query(query));
      } else if (child instanceof IdentifierReferenceContext table) {
        Span span = source.span(table);
        found.add(new Relation.Table(span, span, Source.tableName(table), null, List.of(), false));
      } else if (child instanceof BooleanExpressionContext expression) {
        found.add(expressions.read(expression));
      } else {
        found.addAll(nested(child));
      }
    }
    return found;
  }

  private Query organized(
      Span span, List<Cte> ctes, QueryBody body, QueryOrganizationContext organization) {
    return new Query(
        span,
        ctes,
        body,
        expressions.sortKeys(organization.order),
        new Parts<Expr>()
            .and(expressions.readAll(organization.clusterBy))
            .and(expressions.readAll(organization.distributeBy))
            .and(SortKey.expressions(expressions.sortKeys(organization.sort)))
            .list(),
        namedWindows(organization.windowClause()),
        organization.LIMIT() != null || organization.OFFSET() != null);
  }

  private QueryBody body(QueryTermContext term) {
    Span span = source.span(term);
    if (term instanceof SetOperationContext operation) {
      return setOperation(span, operation);
    }
    if (term instanceof QueryTermDefaultContext single) {
      QueryPrimaryContext primary = single.queryPrimary();
      if (primary instanceof SubqueryContext parenthesized) {
        return query(parenthesized.query());
      }
      if (primary.getChild(0) instanceof RegularQuerySpecificationContext select) {
        return select(span, select, select.fromClause());
      }
      if (primary.getChild(0) instanceof FromStatementContext from
          && from.fromStatementBody().size() == 1) {
        return fromFirst(span, from.fromClause(), from.fromStatementBody(0));
      }
    }
    return new QueryBody.Opaque(span, nested(term));
  }

  private QueryBody setOperation(Span span, SetOperationContext operation) {
    String operator = Source.name(operation.getChild(1)).replace("minus", "except");
    boolean all = operation.setQuantifier() != null && operation.setQuantifier().ALL() != null;
    QueryBody left = body(operation.left);
    List<QueryBody> branches =
        new ArrayList<>(
            left instanceof QueryBody.SetOperation chain
                    && chain.operator().equals(operator)
                    && chain.all() == all
                ? chain.branches()
                : List.of(left));
    branches.add(body(operation.right));
    return new QueryBody.SetOperation(span, operator, all, branches);
  }

  private Select select(Span span, ParserRuleContext block, @Nullable FromClauseContext from) {
    SelectClauseContext clause = block.getRuleContext(SelectClauseContext.class, 0);
    List<LateralViewContext> laterals =
        new ArrayList<>(from == null ? List.of() : from.lateralView());
    laterals.addAll(block.getRuleContexts(LateralViewContext.class));
    AggregationClauseContext grouping = block.getRuleContext(AggregationClauseContext.class, 0);
    return new Select(
        span,
        clause.hints.stream()
            .flatMap(hint -> hint.hintStatements.stream())
            .map(this::hint)
            .toList(),
        clause.setQuantifier() != null && clause.setQuantifier().DISTINCT() != null,
        clause.namedExpressionSeq().namedExpression().stream().map(this::item).toList(),
        from == null ? null : source.span(from.relation(0)).through(source.span(from)),
        from == null ? null : relations.from(from),
        laterals.stream().map(this::lateralView).toList(),
        condition(block.getRuleContext(WhereClauseContext.class, 0)),
        grouping == null ? null : new GroupByReader(source, expressions).read(grouping),
        condition(block.getRuleContext(HavingClauseContext.class, 0)),
        namedWindows(block.getRuleContext(WindowClauseContext.class, 0)),
        condition(block.getRuleContext(QualifyClauseContext.class, 0)));
  }

  private Select.Hint hint(HintStatementContext hint) {
    return new Select.Hint(
        source.span(hint), Source.name(hint.hintName), Source.names(hint.parameters));
  }

  private SelectItem item(NamedExpressionContext item) {
    return new SelectItem(
        source.span(item),
        expressions.read(item.expression()),
        item.name != null ? List.of(Source.name(item.name)) : Source.names(item.identifierList()));
  }

  private LateralView lateralView(LateralViewContext view) {
    return new LateralView(
        source.span(view),
        view.OUTER() != null,
        Source.name(view.qualifiedName()),
        expressions.readAll(view.expression()),
        Source.name(view.tblName),
        Source.names(view.colName));
  }

  private Select.@Nullable Condition condition(@Nullable ParserRuleContext clause) {
    return clause == null
        ? null
        : new Select.Condition(
            source.span(clause),
            expressions.read(clause.getRuleContext(BooleanExpressionContext.class, 0)));
  }

  private List<Over> namedWindows(@Nullable WindowClauseContext clause) {
    return clause == null
        ? List.of()
        : clause.namedWindow().stream().map(named -> expressions.over(named.windowSpec())).toList();
  }
}
