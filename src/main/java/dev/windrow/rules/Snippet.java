package dev.windrow.rules;

import static java.util.stream.Collectors.joining;

import dev.windrow.script.Span;
import dev.windrow.sql.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * SQL that a fix writes. It tells new text from copies of the user's own, so that a copy can be
 * taken from the user's file, with its variables, and new text can be escaped for a shell.
 */
public record Snippet(List<Piece> pieces) {
  public static final Snippet EMPTY = new Snippet(List.of());

  /** One stretch of a snippet. */
  public sealed interface Piece {}

  /** Text that the fix brings. */
  public record Text(String sql) implements Piece {}

  /** A part of the statement. */
  public record Copy(Span span) implements Piece {}

  public static Snippet text(String sql) {
    return new Snippet(List.of(new Text(sql)));
  }

  public static Snippet copy(Span span) {
    return new Snippet(List.of(new Copy(span)));
  }

  public static Snippet copy(Node node) {
    return copy(node.span());
  }

  /** The template with each {@code {}} filled by the next argument. */
  public static Snippet fill(String template, Snippet... arguments) {
    String[] around = template.split("\\{}", -1);
    Snippet filled = text(around[0]);
    for (int i = 0; i < arguments.length; i++) {
      filled = filled.then(arguments[i]).then(around[i + 1]);
    }
    return filled;
  }

  public static Snippet join(String separator, List<Snippet> snippets) {
    List<Piece> joined = new ArrayList<>();
    for (Snippet snippet : snippets) {
      if (!joined.isEmpty()) {
        joined.add(new Text(separator));
      }
      joined.addAll(snippet.pieces);
    }
    return new Snippet(joined);
  }

  public Snippet then(Snippet next) {
    return new Snippet(Stream.concat(pieces.stream(), next.pieces.stream()).toList());
  }

  public Snippet then(String sql) {
    return then(text(sql));
  }

  public String render(Function<Span, String> copied, UnaryOperator<String> escaped) {
    return pieces.stream()
        .map(
            piece ->
                piece instanceof Copy copy
                    ? copied.apply(copy.span)
                    : escaped.apply(((Text) piece).sql))
        .collect(joining());
  }
}
