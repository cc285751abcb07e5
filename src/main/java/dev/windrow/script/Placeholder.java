package dev.windrow.script;

import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/**
 * A reference in a statement, and the text that stands in for it.
 *
 * @param readings what to put there on a run date; if the first does not parse, the next may
 */
record Placeholder(Span span, Kind kind, List<Function<LocalDate, String>> readings) {
  /** What is known of the text that will really stand there. */
  enum Kind {
    /** It changes with the run date. */
    DATE,
    /** The same, going by its name and its uses. */
    LIKELY_DATE,
    /** The file says what it is, and it is one name or constant. */
    KNOWN,
    /** It is a name or a constant, but which one is a guess. */
    GUESSED,
    /** The file says what it is, and it is several tokens. */
    KNOWN_SQL,
    /** It could be any SQL. */
    UNKNOWN_SQL
  }

  String on(LocalDate runDate) {
    return readings.get(0).apply(runDate);
  }

  Placeholder nextReading() {
    return new Placeholder(span, kind, readings.subList(1, readings.size()));
  }
}
