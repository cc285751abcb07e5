package dev.windrow.report;

import static java.util.stream.Collectors.joining;

import dev.windrow.check.CheckResult;
import dev.windrow.check.Problem;
import dev.windrow.check.Unreadable;
import dev.windrow.script.Location;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A check's findings for a terminal: each with its source line and a caret. */
public final class CheckText {
  private static final int MAX_LINE = 160;
  private static final Pattern WIDE =
      Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\u3000-\\u30ff\\uff00-\\uff60]");

  private CheckText() {}

  public static void print(CheckResult result, PrintWriter out) {
    for (Problem problem : result.problems()) {
      Location at = problem.location();
      out.println(at + ":" + at.column() + ": " + problem.rule() + ": " + problem.message());
      String margin = " ".repeat(Integer.toString(at.line()).length());
      List<String> excerpt = excerpt(problem);
      out.println(" " + at.line() + " | " + excerpt.get(0));
      out.println(" " + margin + " | " + excerpt.get(1));
      remedy(problem).ifPresent(remedy -> out.println(" " + margin + " = " + remedy));
      out.println();
    }
    printUnreadable(result, out);
  }

  public static void printUnreadable(CheckResult result, PrintWriter out) {
    for (Unreadable each : result.unreadable()) {
      out.println(each.file() + ":" + each.line() + ": not checked: " + each.reason());
    }
  }

  /** How many findings there are, and what they do not cover. */
  public static List<String> summary(CheckResult result) {
    List<String> lines = new ArrayList<>();
    long files = result.unreadable().stream().filter(Unreadable::wholeFile).count();
    long statements = result.unreadable().size() - files;
    String unread =
        Stream.of(count(files, "file"), count(statements, "statement"))
            .filter(text -> !text.startsWith("0"))
            .collect(joining(" and "));
    lines.add(
        (result.problems().isEmpty() ? "No findings" : count(result.problems().size(), "finding"))
            + " in "
            + count(result.statements(), "statement")
            + " of "
            + count(result.files(), "file")
            + (unread.isEmpty() ? "." : "; " + unread + " could not be checked."));
    long safe = result.problems().stream().filter(Problem::hasSafeFix).count();
    long unsafe = result.problems().stream().filter(each -> each.fix().isPresent()).count() - safe;
    if (safe > 0) {
      lines.add("--fix mends " + safe + "; --diff shows how.");
    }
    if (unsafe > 0) {
      lines.add("--unsafe-fixes adds fixes for " + unsafe + ", which may change results.");
    }
    if (result.baselined() > 0) {
      lines.add("The baseline hides " + result.baselined() + " more.");
    }
    if (result.tablesWithoutDdl() > 0) {
      lines.add(
          "No DDL was found for "
              + count(result.tablesWithoutDdl(), "table")
              + ", so partition columns are inferred from their use; --schema adds DDL.");
    }
    return lines;
  }

  /** What to do about a finding, if there is one thing to do. */
  public static Optional<String> remedy(Problem problem) {
    return Optional.ofNullable(problem.details().get("command"))
        .map(command -> "run it with: " + command)
        .or(
            () ->
                problem
                    .fix()
                    .map(
                        fix ->
                            fix.safe() ? "safe fix: --fix" : "unsafe fix: --fix --unsafe-fixes"));
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : noun.endsWith("x") ? "es" : "s");
  }

  /** The source line, cut to a readable length, and the carets that go under it. */
  public static List<String> excerpt(Problem problem) {
    String line = problem.sourceLine();
    int column = Math.min(problem.location().column() - 1, line.length());
    int from = column > MAX_LINE - 20 ? column - 40 : 0;
    int to = Math.min(line.length(), from + MAX_LINE);
    String marked = line.substring(column, Math.min(to, column + problem.width()));
    return List.of(
        printable(line.substring(from, to)),
        " ".repeat(width(line.substring(from, column))) + "^".repeat(Math.max(1, width(marked))));
  }

  private static String printable(String text) {
    return text.replace("\t", "    ").replace("\uFEFF", "").replaceAll("\\p{Cc}", " ");
  }

  private static int width(String text) {
    return WIDE.matcher(printable(text)).replaceAll("  ").length();
  }
}
