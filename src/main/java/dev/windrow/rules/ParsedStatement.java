package dev.windrow.rules;

import static java.util.stream.Collectors.joining;

import dev.windrow.script.Edits;
import dev.windrow.script.MappedText;
import dev.windrow.script.Span;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.SqlText;
import dev.windrow.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/**
 * A statement as rules see it, with a stand-in value for each unbound variable.
 *
 * @param standIns in the order of the text
 */
public record ParsedStatement(MappedText text, Statement model, List<StandIn> standIns) {
  /**
   * Text that only stands for a value, of which nothing is known.
   *
   * @param variable as the user wrote it, such as <code>${today}</code>
   * @param value the text that it would be on any run date
   * @param guessed whether the text is arbitrary, or a date in a form that is only likely
   */
  public record StandIn(
      Span span, String variable, Function<LocalDate, String> value, boolean guessed) {
    public StandIn(Span span, String variable) {
      this(span, variable, day -> variable, true);
    }
  }

  /** Parses a statement that has no stand-ins. */
  public static ParsedStatement of(MappedText text) {
    return new ParsedStatement(text, SqlParser.statement(text.text()), List.of());
  }

  public String sql() {
    return text.text();
  }

  public List<StandIn> standInsWithin(Span span) {
    return standIns.stream().filter(standIn -> span.contains(standIn.span)).toList();
  }

  /** A part of the statement with its variables put back, for messages. */
  public String asWritten(Span span) {
    Edits variables = new Edits();
    standInsWithin(span).forEach(standIn -> variables.replace(standIn.span, standIn.variable));
    return variables.apply(sql(), span);
  }

  /** Equal for two parts that say the same, whatever values their variables are given. */
  public String fingerprint(Span span) {
    return SqlText.normalize(span.of(sql()))
        + standInsWithin(span).stream().map(standIn -> "\0" + standIn.variable).collect(joining());
  }
}
