package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticUnaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CastByColonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CastContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ComparisonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstantContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstantDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CurrentLikeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DereferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExistsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FirstContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LambdaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LastContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalNotContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NullLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumericLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ParenthesizedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicateContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicatedContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PrimaryExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SearchedCaseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SimpleCaseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StringLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StructContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubscriptContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TypeConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhenClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowDefContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowSpecContext;
import org.jspecify.annotations.Nullable;

/** Builds the model of an expression from its parse tree. */
final class ExprReader {
  private static final Map<String, String> SYNONYMS =
      Map.of("==", "=", "!=", "<>", "!>", "<=", "!<", ">=");

  /** Other such words, like {@code user}, are often columns, and mean a function only if not. */
  private static final Set<String> CLOCK_WORDS = Set.of("current_date", "current_timestamp");

  private final Source source;
  private final QueryReader queries;
  private final List<String> lambdaVariables = new ArrayList<>();

  ExprReader(Source source, QueryReader queries) {
    this.source = source;
    this.queries = queries;
  }

  List<Expr> readAll(List<? extends ParserRuleContext> trees) {
    return trees.stream().map(this::read).toList();
  }

  Expr read(ParserRuleContext tree) {
    Span span = source.span(tree);
    if (tree instanceof ParenthesizedExpressionContext parenthesized) {
      return read(parenthesized.expression());
    } else if (tree instanceof ExpressionContext
        || tree instanceof ValueExpressionDefaultContext
        || (tree instanceof PredicatedContext && tree.getChildCount() == 1)
        || (tree instanceof FunctionArgumentContext argument && argument.expression() != null)) {
      return read((ParserRuleContext) tree.getChild(0));
    } else if (tree instanceof ConstantDefaultContext constant) {
      return literal(span, constant.constant());
    } else if (tree instanceof ColumnReferenceContext
        || (tree instanceof CurrentLikeContext && !CLOCK_WORDS.contains(Source.name(tree)))) {
      String name = Source.name(tree);
      return lambdaVariables.contains(name)
          ? new Expr.LambdaVariable(span)
          : new Expr.Column(span, List.of(name));
    } else if (tree instanceof DereferenceContext field) {
      return field(span, read(field.base), Source.name(field.fieldName));
    } else if (tree instanceof StarContext star) {
      return new Expr.Star(
          span,
          star.qualifiedName() == null
              ? List.of()
              : Source.names(star.qualifiedName().identifier()),
          star.exceptClause() != null);
    } else if (tree instanceof FunctionCallContext call) {
      return call(span, call);
    } else if (tree instanceof CurrentLikeContext
        || tree instanceof FirstContext
        || tree instanceof LastContext
        || (tree instanceof PrimaryExpressionContext
            && tree.getStart().getText().equalsIgnoreCase("any_value"))) {
      boolean ignoresNulls = tree.getChildCount() > 4;
      return new Expr.Call(
          span,
          Source.name(tree.getChild(0)),
          inside(tree),
          false,
          null,
          List.of(),
          ignoresNulls,
          null);
    } else if (tree instanceof CastContext || tree instanceof CastByColonContext) {
      String type = tree.getRuleContext(DataTypeContext.class, 0).getText();
      return new Expr.Cast(span, inside(tree).get(0), type.toLowerCase(Locale.ROOT));
    } else if (tree instanceof SearchedCaseContext searched) {
      return choice(span, null, searched.whenClause(), searched.elseExpression);
    } else if (tree instanceof SimpleCaseContext simple) {
      return choice(span, read(simple.value), simple.whenClause(), simple.elseExpression);
    } else if (tree instanceof LambdaContext lambda) {
      int outer = lambdaVariables.size();
      lambdaVariables.addAll(Source.names(lambda.identifier()));
      Expr body = read(lambda.expression());
      lambdaVariables.subList(outer, lambdaVariables.size()).clear();
      return new Expr.Lambda(span, body);
    } else if (tree instanceof SubqueryExpressionContext subquery) {
      return subquery(subquery.query());
    } else if (tree instanceof LogicalBinaryContext logical) {
      return chain(span, logical);
    }
    return new Expr.Operator(span, symbol(tree), inside(tree));
  }

  List<SortKey> sortKeys(List<SortItemContext> items) {
    return items.stream()
        .map(
            item ->
                new SortKey(
                    source.span(item),
                    read(item.expression()),
                    item.DESC() != null,
                    item.nullOrder == null ? item.DESC() == null : item.FIRST() != null))
        .toList();
  }

  Over over(WindowSpecContext window) {
    return window instanceof WindowDefContext inline
        ? new Over(false, readAll(inline.partition), sortKeys(inline.sortItem()))
        : new Over(true, List.of(), List.of());
  }

  private Expr literal(Span span, ConstantContext constant) {
    String text = constant.getText();
    if (constant instanceof StringLiteralContext || constant instanceof TypeConstructorContext) {
      return new Expr.Literal(
          span,
          constant instanceof StringLiteralContext
              ? Expr.Literal.Kind.STRING
              : Expr.Literal.Kind.TYPED,
          text.replaceFirst("(?s)^[^'\"]*['\"](.*).$", "$1"));
    }
    Expr.Literal.Kind kind;
    if (constant instanceof NumericLiteralContext) {
      kind = Expr.Literal.Kind.NUMBER;
    } else if (constant instanceof NullLiteralContext) {
      kind = Expr.Literal.Kind.NULL;
    } else if (constant instanceof BooleanLiteralContext) {
      kind = Expr.Literal.Kind.BOOLEAN;
    } else if (constant instanceof IntervalLiteralContext) {
      kind = Expr.Literal.Kind.INTERVAL;
    } else {
      kind = Expr.Literal.Kind.PARAMETER;
    }
    return new Expr.Literal(span, kind, source.text(constant).toLowerCase(Locale.ROOT));
  }

  private static Expr field(Span span, Expr base, String field) {
    return base instanceof Expr.Column column && column.span().start() == span.start()
        ? new Expr.Column(span, Stream.concat(column.parts().stream(), Stream.of(field)).toList())
        : new Expr.Operator(span, ".", List.of(base));
  }

  private Expr call(Span span, FunctionCallContext call) {
    return new Expr.Call(
        span,
        Source.name(call.functionName()),
        readAll(call.argument),
        call.setQuantifier() != null && call.setQuantifier().DISTINCT() != null,
        call.where == null ? null : read(call.where),
        sortKeys(call.sortItem()),
        call.nullsOption != null,
        call.windowSpec() == null ? null : over(call.windowSpec()));
  }

  private Expr choice(
      Span span,
      @Nullable Expr subject,
      List<WhenClauseContext> branches,
      @Nullable ExpressionContext otherwise) {
    return new Expr.Case(
        span,
        subject,
        branches.stream()
            .map(branch -> new Expr.Case.When(read(branch.condition), read(branch.result)))
            .toList(),
        otherwise == null ? null : read(otherwise));
  }

  /** Flattens without recursion, since generated SQL has thousands of ORs in a row. */
  private Expr chain(Span span, LogicalBinaryContext top) {
    Deque<Expr> operands = new ArrayDeque<>();
    BooleanExpressionContext left = top;
    while (left instanceof LogicalBinaryContext link
        && link.operator.getType() == top.operator.getType()) {
      operands.addFirst(read(link.right));
      left = link.left;
    }
    operands.addFirst(read(left));
    return new Expr.Operator(span, Source.name(top.getChild(1)), List.copyOf(operands));
  }

  private static String symbol(ParserRuleContext tree) {
    if (tree instanceof PredicatedContext predicated) {
      PredicateContext predicate = predicated.predicate();
      return (predicate.IS() != null ? "is " : "")
          + (predicate.errorCapturingNot() != null ? "not " : "")
          + predicate.kind.getText().toLowerCase(Locale.ROOT);
    } else if (tree instanceof ComparisonContext || tree instanceof ArithmeticBinaryContext) {
      String symbol = Source.name(tree.getChild(1));
      return SYNONYMS.getOrDefault(symbol, symbol);
    } else if (tree instanceof ArithmeticUnaryContext
        || tree instanceof ExistsContext
        || tree instanceof StructContext) {
      return Source.name(tree.getChild(0));
    } else if (tree instanceof LogicalNotContext) {
      return "not";
    } else if (tree instanceof SubscriptContext) {
      return "[]";
    }
    return tree instanceof RowConstructorContext ? "row" : "other";
  }

  private List<Expr> inside(ParseTree tree) {
    List<Expr> found = new ArrayList<>();
    for (int i = 0; i < tree.getChildCount(); i++) {
      ParseTree child = tree.getChild(i);
      if (child instanceof QueryContext query) {
        found.add(subquery(query));
      } else if (child instanceof BooleanExpressionContext
          || child instanceof ValueExpressionContext
          || child instanceof PrimaryExpressionContext) {
        found.add(read((ParserRuleContext) child));
      } else {
        found.addAll(inside(child));
      }
    }
    return found;
  }

  private Expr subquery(QueryContext query) {
    return new Expr.Subquery(source.span(query), queries.query(query));
  }
}
