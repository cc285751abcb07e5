package dev.windrow.sql;

import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/** Parses with Spark's own grammar. Each method throws {@link SyntaxError}. */
public final class SqlParser {
  public static final int MAX_NESTING = 500;

  private SqlParser() {}

  public static Statement statement(String sql) {
    return new StatementReader(new Source(sql))
        .statement(parse(sql, SqlBaseParser::singleStatement));
  }

  public static Query query(String sql) {
    return new QueryReader(new Source(sql)).query(parse(sql, SqlBaseParser::singleQuery).query());
  }

  public static Expr expression(String sql) {
    return new QueryReader(new Source(sql))
        .expressions()
        .read(parse(sql, SqlBaseParser::singleExpression).namedExpression().expression());
  }

  /** Tries the fast prediction mode first; it accepts nearly all valid SQL. */
  static <T> T parse(String sql, Function<SqlBaseParser, T> rule) {
    CommonTokenStream tokens = new CommonTokenStream(Tokens.lexer(sql));
    tokens.fill();
    checkNesting(sql, tokens.getTokens());
    SqlBaseParser parser = new SqlBaseParser(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    try {
      parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
      return rule.apply(parser);
    } catch (ParseCancellationException ambiguous) {
      try {
        parser.reset();
        parser.getInterpreter().setPredictionMode(PredictionMode.LL);
        return rule.apply(parser);
      } catch (ParseCancellationException invalid) {
        Token token =
            invalid.getCause() instanceof RecognitionException cause
                ? cause.getOffendingToken()
                : parser.getCurrentToken();
        throw error(
            sql,
            token,
            token.getType() == Token.EOF
                ? "the statement ends too early"
                : "syntax error at or near " + token.getText());
      }
    }
  }

  private static void checkNesting(String sql, List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      switch (token.getType()) {
        case SqlBaseLexer.LEFT_PAREN, SqlBaseLexer.CASE -> depth++;
        case SqlBaseLexer.RIGHT_PAREN, SqlBaseLexer.END -> depth--;
        default -> {}
      }
      if (depth > MAX_NESTING) {
        throw error(sql, token, "nested deeper than the limit of " + MAX_NESTING + " levels");
      }
    }
  }

  private static SyntaxError error(String sql, Token token, String message) {
    return new SyntaxError(sql.offsetByCodePoints(0, token.getStartIndex()), message);
  }
}
