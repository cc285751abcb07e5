package dev.windrow.check;

import dev.windrow.script.SourceFile;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Comments that silence findings: {@code -- noqa}, or {@code -- noqa: rule, rule}. */
final class Noqa {
  private static final Pattern COMMENT =
      Pattern.compile("(?i)(?:--|#|/\\*)\\s*noqa\\b(?:\\s*:\\s*([\\w-]+(?:\\s*,\\s*[\\w-]+)*))?");
  private static final Pattern ONLY_A_COMMENT = Pattern.compile("\uFEFF?\\s*(?:--|#|/\\*).*");

  private Noqa() {}

  /** A comment counts on the finding's line, on its statement's first or last, or just above. */
  static boolean silences(Problem problem, int lastLine) {
    SourceFile file = problem.file();
    int first = problem.statementLine();
    int top = first;
    while (top > 1 && ONLY_A_COMMENT.matcher(file.line(top - 1)).matches()) {
      top--;
    }
    return IntStream.concat(
            IntStream.rangeClosed(top, first), IntStream.of(problem.location().line(), lastLine))
        .mapToObj(file::line)
        .flatMap(line -> COMMENT.matcher(line).results())
        .anyMatch(comment -> comment.group(1) == null || names(comment.group(1), problem.rule()));
  }

  private static boolean names(String list, String rule) {
    return Stream.of(list.split("\\s*,\\s*")).anyMatch(rule::equalsIgnoreCase);
  }
}
