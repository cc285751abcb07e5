package dev.windrow.check;

import dev.windrow.rules.Finding;
import dev.windrow.script.Edits;
import dev.windrow.script.Location;
import dev.windrow.script.SourceFile;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * A finding, placed in the user's file.
 *
 * @param width how many characters of its first line it covers
 * @param fingerprint stays the same when the statement moves or is laid out anew
 */
public record Problem(
    String rule,
    SourceFile file,
    Location location,
    int width,
    int statementLine,
    String message,
    double saving,
    Optional<FileFix> fix,
    Map<String, Object> details,
    String fingerprint) {
  /** A fix that is known to parse and to fit the file. */
  public record FileFix(boolean safe, Edits edits) {}

  static final Comparator<Problem> LARGEST_FIRST =
      Comparator.comparingDouble(Problem::saving)
          .reversed()
          .thenComparing(problem -> problem.location.file())
          .thenComparingInt(problem -> problem.location.line())
          .thenComparingInt(problem -> problem.location.column());

  public boolean hasSafeFix() {
    return fix.filter(FileFix::safe).isPresent();
  }

  public boolean risksRows() {
    return saving >= Finding.WRONG_ROWS;
  }

  public String sourceLine() {
    return file.line(location.line());
  }
}
