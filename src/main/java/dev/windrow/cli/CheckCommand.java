package dev.windrow.cli;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Dialect;
import dev.windrow.check.Baseline;
import dev.windrow.check.CheckResult;
import dev.windrow.check.Checker;
import dev.windrow.check.FixedFile;
import dev.windrow.check.Fixing;
import dev.windrow.check.Input;
import dev.windrow.check.Unreadable;
import dev.windrow.check.Warehouse;
import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.report.CheckJson;
import dev.windrow.report.CheckPage;
import dev.windrow.report.CheckSarif;
import dev.windrow.report.CheckText;
import dev.windrow.report.Diffs;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleReference;
import dev.windrow.rules.Rules;
import dev.windrow.script.UserError;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code windrow check}. */
@Command(
    name = "check",
    description = "Finds waste in a repository of jobs, offline, and fixes what is safe to fix.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
  private enum Format {
    TEXT,
    JSON,
    SARIF
  }

  private static final Path STANDARD_INPUT = Path.of("-");

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      description = "Files and folders, or - for standard input. Default: the working folder.")
  private List<Path> paths = List.of(Path.of("."));

  @Option(names = "--dialect", description = "One of ${COMPLETION-CANDIDATES}. Default: spark3.")
  private Dialect dialect = Dialect.SPARK3;

  @Option(
      names = "--schema",
      paramLabel = "PATH",
      description = "DDL, besides that among the jobs.")
  private List<Path> schema = List.of();

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "Takes tables and their statistics from this embedded warehouse.")
  private @Nullable Path warehouse;

  @Option(names = "--encoding", description = "Of the files. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(names = "--select", split = ",", paramLabel = "RULE", description = "Only these rules.")
  private List<String> select = List.of();

  @Option(names = "--ignore", split = ",", paramLabel = "RULE", description = "Not these rules.")
  private List<String> ignore = List.of();

  @Option(names = "--diff", description = "Shows the fixes, and changes no file.")
  private boolean diff;

  @Option(names = "--fix", description = "Applies the safe fixes.")
  private boolean fix;

  @Option(names = "--unsafe-fixes", description = "Also the fixes that may change results.")
  private boolean unsafeFixes;

  @Option(names = "--format", description = "text (default), json or sarif.")
  private Format format = Format.TEXT;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also writes JSON, or HTML by its ending.")
  private @Nullable Path report;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Hides the findings listed there.")
  private @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Lists all findings there.")
  private @Nullable Path newBaseline;

  @Option(
      names = "--stdin-filename",
      paramLabel = "NAME",
      description = "What to call standard input.")
  private String inputName = "stdin";

  @Option(names = "--explain", paramLabel = "RULE", description = "Prints a rule's page.")
  private @Nullable String explain;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    if (explain != null) {
      out.print(RuleReference.page(rule(explain)));
      return 0;
    }
    return check(out, spec.commandLine().getErr());
  }

  private int check(PrintWriter out, PrintWriter err) {
    boolean piped = paths.contains(STANDARD_INPUT);
    if (piped && paths.size() > 1) {
      throw new UserError("- stands for standard input, and cannot be checked with other paths");
    }
    List<Input> jobs =
        piped ? List.of(Input.of(inputName, System.in, encoding)) : Input.under(paths, encoding);
    List<Rule> rules = rules();
    Fixing fixing = !fix && !diff ? Fixing.NONE : unsafeFixes ? Fixing.ALL : Fixing.SAFE;
    Baseline known =
        baseline == null || newBaseline != null ? Baseline.NONE : Baseline.read(baseline);
    CheckResult result = run(new Checker(rules, dialect, fixing, known), jobs);
    if (report != null) {
      ReportFile.write(
          report, () -> new CheckPage(result, dialect).html(), () -> CheckJson.of(result));
    }
    if (newBaseline != null) {
      Baseline.write(result, newBaseline);
      err.println(
          "Wrote " + CheckText.count(result.problems().size(), "finding") + " to " + newBaseline);
      return 0;
    }
    if (diff) {
      result.fixed().forEach(file -> Diffs.of(file.before(), file.after()).forEach(out::println));
      CheckText.printUnreadable(result, err);
      err.println(fixes(result) + " would be applied.");
      return status(result, result.fixed().isEmpty() && result.unreadable().isEmpty());
    }
    if (fix && piped) {
      out.print(
          result.fixed().isEmpty()
              ? jobs.get(0).reader().get().text()
              : result.fixed().get(0).after());
    } else if (fix) {
      result.fixed().forEach(file -> file.save(encoding));
      err.println(fixes(result) + " applied.");
    }
    print(result, rules, fix && piped ? err : out);
    CheckText.summary(result).forEach(err::println);
    return status(result, result.isClean());
  }

  private CheckResult run(Checker checker, List<Input> jobs) {
    List<Input> ddl = Input.under(schema, encoding);
    if (warehouse == null) {
      return checker.check(jobs, ddl, Warehouse.NONE);
    } else if (!Files.isDirectory(warehouse)) {
      throw new UserError(warehouse + ": no such warehouse");
    }
    try (EmbeddedSpark spark = EmbeddedSpark.start(warehouse, dialect, Map.of())) {
      return checker.check(jobs, ddl, Warehouse.of(spark.newSession()));
    }
  }

  /** A file that was asked for by name and cannot be read is an error, not a finding. */
  private int status(CheckResult result, boolean clean) {
    boolean namedFileIsUnread =
        result.unreadable().stream()
            .filter(Unreadable::wholeFile)
            .map(each -> Path.of(each.file()))
            .anyMatch(file -> paths.contains(file) || schema.contains(file));
    return namedFileIsUnread ? Main.ERROR : clean ? 0 : 1;
  }

  private void print(CheckResult result, List<Rule> rules, PrintWriter out) {
    switch (format) {
      case TEXT -> CheckText.print(result, out);
      case JSON -> out.println(CheckJson.of(result));
      case SARIF -> out.println(CheckSarif.of(result, rules));
    }
    out.flush();
  }

  private static String fixes(CheckResult result) {
    return CheckText.count(result.fixed().stream().mapToInt(FixedFile::fixes).sum(), "fix")
        + " in "
        + CheckText.count(result.fixed().size(), "file");
  }

  private List<Rule> rules() {
    List<Rule> ignored = ignore.stream().map(CheckCommand::rule).toList();
    List<Rule> selected =
        select.isEmpty() ? Rules.ALL : select.stream().map(CheckCommand::rule).toList();
    return selected.stream().filter(rule -> !ignored.contains(rule)).distinct().toList();
  }

  private static Rule rule(String name) {
    return Rules.named(name.strip().toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                new UserError(
                    "there is no rule '"
                        + name
                        + "'; the rules are "
                        + Rules.ALL.stream().map(Rule::name).collect(joining(", "))));
  }
}
