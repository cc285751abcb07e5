package dev.windrow.check;

import dev.windrow.catalog.Catalyst;
import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Repository;
import dev.windrow.rules.Rule;
import dev.windrow.script.Edits;
import dev.windrow.script.SourceFile;
import dev.windrow.script.UserError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Checks many files on all cores. It writes nothing: fixed text is part of the result. */
public final class Checker {
  /** Each round applies one fix to a statement; no real statement needs as many. */
  private static final int MAX_ROUNDS = 100;

  /** Among so many, some job has a window. */
  private static final int MANY_FILES = 20;

  private record Checked(FileChecker.Outcome outcome, Optional<FixedFile> fixed) {}

  private final List<Rule> rules;
  private final Dialect dialect;
  private final Fixing fixing;
  private final Baseline baseline;

  public Checker(List<Rule> rules, Dialect dialect, Fixing fixing, Baseline baseline) {
    this.rules = rules;
    this.dialect = dialect;
    this.fixing = fixing;
    this.baseline = baseline;
  }

  /**
   * Checks jobs. With fixes, the problems are those that remain in the fixed text.
   *
   * @param ddl files that are read only for what they say about tables
   */
  public CheckResult check(List<Input> jobs, List<Input> ddl, Warehouse warehouse) {
    Catalyst catalyst = new Catalyst(dialect);
    if (jobs.size() >= MANY_FILES) {
      catalyst.warmUp();
    }
    List<Unreadable> unreadable = Collections.synchronizedList(new ArrayList<>());
    List<ParsedFile> files = parse(jobs, unreadable);
    List<ParsedFile> known = new ArrayList<>(parse(ddl, unreadable));
    known.addAll(files);
    Schemas schemas = new Schemas(known, catalyst, warehouse);
    Repository repository =
        new Repository(files.stream().flatMap(file -> file.script().stream()).toList());
    FileChecker checker = new FileChecker(rules, dialect, schemas, repository);
    List<Checked> checked = files.parallelStream().map(file -> check(file, checker)).toList();

    known.forEach(file -> unreadable.addAll(file.unreadable()));
    checked.forEach(each -> unreadable.addAll(each.outcome.unchecked()));
    List<Unreadable> allUnread =
        unreadable.stream()
            .distinct()
            .sorted(Comparator.comparing(Unreadable::file).thenComparingInt(Unreadable::line))
            .toList();
    List<Problem> all = checked.stream().flatMap(each -> each.outcome.problems().stream()).toList();
    List<Problem> problems = baseline.newProblems(all);
    List<Unreadable> unread = baseline.newUnreadable(allUnread);
    return new CheckResult(
        jobs.size(),
        files.stream().mapToInt(file -> file.job().statements().size()).sum(),
        problems.stream().sorted(Problem.LARGEST_FIRST).toList(),
        unread,
        (int) files.stream().flatMap(schemas::withoutDdl).distinct().count(),
        all.size() - problems.size() + allUnread.size() - unread.size(),
        checked.stream().flatMap(each -> each.fixed.stream()).toList());
  }

  private static List<ParsedFile> parse(List<Input> inputs, List<Unreadable> unreadable) {
    return inputs.parallelStream()
        .flatMap(
            input -> {
              try {
                return Stream.of(ParsedFile.of(input.reader().get()));
              } catch (UserError e) {
                unreadable.add(Unreadable.ofFile(input.name(), e));
                return Stream.empty();
              }
            })
        .toList();
  }

  /** Fixes are applied in rounds, since one may change the text that another was made for. */
  private Checked check(ParsedFile original, FileChecker checker) {
    ParsedFile file = original;
    FileChecker.Outcome outcome = checker.check(file);
    int applied = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<Edits> fixes = oneFixForEachStatement(baseline.newProblems(outcome.problems()));
      if (fixes.isEmpty()) {
        break;
      }
      Edits all = new Edits();
      fixes.forEach(all::addAll);
      SourceFile source = file.job().source();
      file = ParsedFile.of(new SourceFile(source.name(), all.apply(source.text())));
      outcome = checker.check(file);
      applied += fixes.size();
    }
    return new Checked(
        outcome,
        applied == 0
            ? Optional.empty()
            : Optional.of(
                new FixedFile(original.job().source(), file.job().source().text(), applied)));
  }

  private List<Edits> oneFixForEachStatement(List<Problem> problems) {
    Map<Integer, Edits> byStatement = new TreeMap<>();
    problems.stream()
        .sorted(Problem.LARGEST_FIRST)
        .forEach(
            problem ->
                problem
                    .fix()
                    .filter(fixing::takes)
                    .ifPresent(
                        fix -> byStatement.putIfAbsent(problem.statementLine(), fix.edits())));
    return List.copyOf(byStatement.values());
  }
}
