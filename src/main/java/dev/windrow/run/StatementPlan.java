package dev.windrow.run;

import dev.windrow.script.MappedText;
import java.util.List;

/**
 * What will be done for one statement.
 *
 * @param parts one, or one for each branch of a multi-insert
 */
public record StatementPlan(List<Part> parts, List<Declined> declined) {
  /**
   * A statement to execute.
   *
   * @param original gives the same rows without state
   */
  public record Part(MappedText original, MappedText rewritten, List<WindowPlan> windows) {}

  static StatementPlan declined(Declined why) {
    return new StatementPlan(List.of(), List.of(why));
  }

  /** The windows that were weighed, whether or not state pays for them. */
  public List<WindowPlan> windows() {
    return parts.stream().flatMap(part -> part.windows.stream()).toList();
  }

  public List<WindowPlan> incremental() {
    return windows().stream().filter(window -> window.plan() != null).toList();
  }
}
