package dev.windrow.script;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a script at its semicolons. */
public final class Statements {
  private static final Pattern CARRIAGE_RETURN = Pattern.compile("\r\n?");

  private Statements() {}

  /**
   * The statements of a script, each without its semicolon and the comments around it, and with
   * line feeds for line ends. An unclosed quote or comment stays in the last statement.
   */
  public static List<MappedText> of(MappedText script) {
    String text = script.text();
    List<MappedText> statements = new ArrayList<>();
    int start = -1;
    int end = -1;
    for (Lexeme lexeme : Lexeme.scan(text)) {
      if (lexeme.kind() == Lexeme.Kind.COMMENT) {
        continue;
      }
      for (int at = lexeme.span().start(); at < lexeme.span().end(); at++) {
        char next = text.charAt(at);
        if (next == ';' && lexeme.kind() == Lexeme.Kind.CODE) {
          add(statements, script, start, end);
          start = -1;
        } else if (!isBlank(next)) {
          start = start < 0 ? at : start;
          end = at + 1;
        }
      }
    }
    add(statements, script, start, end);
    return statements;
  }

  private static void add(List<MappedText> statements, MappedText script, int start, int end) {
    if (start >= 0) {
      MappedText statement = script.slice(new Span(start, end));
      Edits lineEnds = new Edits();
      CARRIAGE_RETURN
          .matcher(statement.text())
          .results()
          .forEach(found -> lineEnds.replace(new Span(found.start(), found.end()), "\n"));
      statements.add(statement.with(lineEnds));
    }
  }

  private static boolean isBlank(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || character == '\uFEFF';
  }
}
