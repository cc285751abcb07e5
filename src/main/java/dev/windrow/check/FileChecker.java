package dev.windrow.check;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.Dialect;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Repository;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.Rules;
import dev.windrow.script.JobFile;
import dev.windrow.script.JobStatement;
import dev.windrow.script.Location;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Span;
import dev.windrow.script.Statements;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.SqlText;
import dev.windrow.sql.Statement;
import dev.windrow.sql.SyntaxError;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32;

/** Applies rules to the statements of a file, and places their findings in it. */
record FileChecker(List<Rule> rules, Dialect dialect, Schemas schemas, Repository repository) {
  /** The findings in one file, and the statements that a rule could not handle. */
  record Outcome(List<Problem> problems, List<Unreadable> unchecked) {}

  /** Rules that conclude from the absence of a test, which a variable may hold. */
  private static final Set<String> NEED_ALL_SQL =
      Set.of("missing-partition-filter", "window-open-ended", "cartesian-join");

  Outcome check(ParsedFile file) {
    Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
    List<ParsedStatement> script = file.script();
    Function<ParsedFile.Entry, Catalog> catalogs = schemas.in(file);
    for (ParsedFile.Entry entry : file.entries()) {
      if (entry.parsed().model() instanceof Statement.Other) {
        continue;
      }
      RuleContext context =
          new RuleContext(entry.parsed(), script, repository, catalogs.apply(entry), dialect);
      for (Rule rule : rules) {
        if (!(entry.written().isPartlyUnknown() && NEED_ALL_SQL.contains(rule.name()))) {
          apply(rule, context, file.job(), entry.written(), outcome);
        }
      }
    }
    return outcome;
  }

  private static void apply(
      Rule rule, RuleContext context, JobFile job, JobStatement statement, Outcome outcome) {
    MappedText sql = statement.sql();
    try {
      for (Finding finding : Rules.check(List.of(rule), context)) {
        Problem problem = place(finding, context.statement(), job, statement);
        if (!Noqa.silences(problem, sql.locate(sql.text().length() - 1).line())) {
          outcome.problems.add(problem);
        }
      }
    } catch (RuntimeException | StackOverflowError e) {
      // One fault of ours must not cost the user the rest of the report.
      outcome.unchecked.add(
          Unreadable.ofStatement(sql.locate(0), "the rule " + rule.name() + " failed here: " + e));
    }
  }

  private static Problem place(
      Finding finding, ParsedStatement parsed, JobFile job, JobStatement statement) {
    SourceFile file = job.source();
    Location location = statement.sql().locate(finding.span().start());
    Span span = statement.inFile(finding.span());
    int restOfLine = file.line(location.line()).length() - location.column() + 1;
    Map<String, Object> details = new LinkedHashMap<>(finding.details());
    details.replaceAll(
        (key, value) -> value instanceof String text ? statement.inUsersWords(text) : value);
    return new Problem(
        finding.rule(),
        file,
        location,
        Math.max(1, Math.min(span.end() - span.start(), restOfLine)),
        statement.sql().locate(0).line(),
        statement.inUsersWords(finding.message()),
        finding.saving(),
        finding.fix().flatMap(fix -> inFile(fix, job, statement)),
        details,
        digest(SqlText.normalize(parsed.asWritten(finding.span()))));
  }

  private static Optional<Problem.FileFix> inFile(Fix fix, JobFile job, JobStatement statement) {
    try {
      Statements.of(statement.rewritten(fix::edits))
          .forEach(each -> SqlParser.statement(each.text()));
    } catch (SyntaxError e) {
      return Optional.empty();
    }
    return job.writeBack(statement, fix::edits)
        .map(edits -> new Problem.FileFix(fix.safe(), edits));
  }

  private static String digest(String text) {
    CRC32 checksum = new CRC32();
    checksum.update(text.getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}
