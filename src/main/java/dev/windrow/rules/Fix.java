package dev.windrow.rules;

import dev.windrow.script.Edits;
import dev.windrow.script.Span;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Changes to one statement. The fixes of two findings may touch the same text: apply one, parse,
 * and check again.
 *
 * @param safe whether it keeps the rows, the types, the names and order of columns, and comments
 */
public record Fix(boolean safe, List<Change> changes) {
  /** The SQL that takes the place of a span. */
  public record Change(Span span, Snippet sql) {
    public static Change insert(int offset, Snippet sql) {
      return new Change(Span.at(offset), sql);
    }
  }

  public static Fix safe(List<Change> changes) {
    return new Fix(true, changes);
  }

  public static Fix unsafe(List<Change> changes) {
    return new Fix(false, changes);
  }

  /** The edits to the text that the rule saw, stand-ins and all. */
  public Edits edits(String statement) {
    return edits(span -> span.of(statement), UnaryOperator.identity());
  }

  /**
   * The edits, at offsets in the statement.
   *
   * @param copied gives a part of the statement as the user wrote it
   * @param escaped makes new text fit the file, as for a shell's double quotes
   */
  public Edits edits(Function<Span, String> copied, UnaryOperator<String> escaped) {
    Edits edits = new Edits();
    changes.forEach(change -> edits.replace(change.span, change.sql.render(copied, escaped)));
    return edits;
  }
}
