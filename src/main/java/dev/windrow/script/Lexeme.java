package dev.windrow.script;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of a script that is all code, one comment, or one quoted string or name. */
public record Lexeme(Kind kind, Span span) {
  /** Hints count as code. */
  public enum Kind {
    CODE,
    COMMENT,
    QUOTED,
    /** A quote or comment that runs to the end of the text. */
    UNCLOSED
  }

  public static List<Lexeme> scan(String text) {
    List<Lexeme> lexemes = new ArrayList<>();
    int code = 0;
    int at = 0;
    while (at < text.length()) {
      Lexeme next = startingAt(text, at);
      if (next == null) {
        at++;
        continue;
      }
      if (code < at) {
        lexemes.add(new Lexeme(Kind.CODE, new Span(code, at)));
      }
      lexemes.add(next);
      at = next.span.end();
      code = at;
    }
    if (code < at) {
      lexemes.add(new Lexeme(Kind.CODE, new Span(code, at)));
    }
    return lexemes;
  }

  private static @Nullable Lexeme startingAt(String text, int start) {
    return switch (text.charAt(start)) {
      case '\'', '"', '`' -> quoted(text, start);
      case '-' -> text.startsWith("--", start) ? lineComment(text, start) : null;
      case '/' -> opensComment(text, start) ? blockComment(text, start) : null;
      default -> null;
    };
  }

  private static Lexeme quoted(String text, int start) {
    char quote = text.charAt(start);
    boolean escapes = quote != '`' && !isRawString(text, start);
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != quote) {
      at += escapes && text.charAt(at) == '\\' ? 2 : 1;
    }
    return at < text.length()
        ? new Lexeme(Kind.QUOTED, new Span(start, at + 1))
        : new Lexeme(Kind.UNCLOSED, new Span(start, text.length()));
  }

  private static boolean isRawString(String text, int quote) {
    return text.regionMatches(true, quote - 1, "r", 0, 1)
        && (quote == 1 || !Character.isJavaIdentifierPart(text.charAt(quote - 2)));
  }

  private static Lexeme lineComment(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return new Lexeme(Kind.COMMENT, new Span(start, at));
  }

  private static Lexeme blockComment(String text, int start) {
    int depth = 1;
    int at = start + 2;
    while (depth > 0 && at < text.length()) {
      int step = opensComment(text, at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += step;
      at += step == 0 ? 1 : 2;
    }
    return new Lexeme(depth == 0 ? Kind.COMMENT : Kind.UNCLOSED, new Span(start, at));
  }

  private static boolean opensComment(String text, int at) {
    return text.startsWith("/*", at) && !text.startsWith("/*+", at);
  }
}
