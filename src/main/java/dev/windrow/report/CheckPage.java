package dev.windrow.report;

import dev.windrow.catalog.Dialect;
import dev.windrow.check.CheckResult;
import dev.windrow.check.Problem;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.stream.IntStream;

/** A check's result as one HTML page that needs no other file. */
public record CheckPage(CheckResult result, Dialect dialect) {
  /** The longest window to which bars are drawn to scale. */
  private static final int MAX_DAYS = 366;

  /**
   * A rescan in the chart.
   *
   * @param number its place among all findings
   * @param percent the length of its bar
   */
  public record Bar(int number, Problem problem, long percent) {
    public String detail(String name) {
      return String.valueOf(problem.details().get(name));
    }

    public boolean isIncremental() {
      return Boolean.parseBoolean(detail("incremental"));
    }
  }

  public String html() {
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("check.jte", this, page);
    return page.toString();
  }

  public List<Bar> rescans() {
    List<Problem> problems = result.problems();
    double longest =
        problems.stream().filter(CheckPage::isRescan).mapToDouble(CheckPage::days).max().orElse(1);
    return IntStream.range(0, problems.size())
        .filter(i -> isRescan(problems.get(i)))
        .mapToObj(
            i -> new Bar(i, problems.get(i), Math.round(100 * days(problems.get(i)) / longest)))
        .toList();
  }

  /** The lines of the diff of a finding's fix, without the two that name the file. */
  public static List<String> diff(Problem problem) {
    return problem.fix().stream()
        .flatMap(fix -> Diffs.of(problem.file(), fix.edits().apply(problem.file().text())).stream())
        .skip(2)
        .map(String::stripTrailing)
        .toList();
  }

  public static String style(String diffLine) {
    return diffLine.startsWith("+") ? "added" : diffLine.startsWith("-") ? "removed" : "kept";
  }

  private static boolean isRescan(Problem problem) {
    return problem.details().containsKey("incremental");
  }

  private static double days(Problem problem) {
    return Math.min(MAX_DAYS, problem.saving());
  }
}
