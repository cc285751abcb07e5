package dev.windrow.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/** Spark's lexer. */
final class Tokens {
  private static final Set<String> KEYWORDS =
      IntStream.rangeClosed(0, SqlBaseLexer.VOCABULARY.getMaxTokenType())
          .mapToObj(SqlBaseLexer.VOCABULARY::getDisplayName)
          .map(name -> name.replace("'", ""))
          .collect(toSet());

  private Tokens() {}

  static SqlBaseLexer lexer(String sql) {
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(sql)));
    lexer.removeErrorListeners();
    return lexer;
  }

  static boolean isKeyword(String word) {
    return KEYWORDS.contains(word.toUpperCase(Locale.ROOT));
  }

  static String normalize(String sql) {
    return lexer(sql).getAllTokens().stream()
        .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
        .map(token -> isText(token) ? token.getText() : token.getText().toLowerCase(Locale.ROOT))
        .collect(joining(" "));
  }

  private static boolean isText(Token token) {
    return token.getType() == SqlBaseLexer.STRING_LITERAL
        || token.getType() == SqlBaseLexer.DOUBLEQUOTED_STRING
        || token.getType() == SqlBaseLexer.DOLLAR_QUOTED_STRING_BODY;
  }
}
