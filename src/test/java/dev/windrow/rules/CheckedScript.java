package dev.windrow.rules;

import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.Dialect;
import dev.windrow.script.Edits;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Span;
import dev.windrow.script.Statements;
import dev.windrow.sql.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A script and what some rules find in it. All its variables get the same stand-in. */
final class CheckedScript {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\w+}");

  /** A finding and its statement. */
  record Found(ParsedStatement statement, Finding finding) {
    int offset() {
      return statement.text().origin(finding.span().start());
    }
  }

  private final String sql;
  private final List<Found> found = new ArrayList<>();

  CheckedScript(List<Rule> rules, Dialect dialect, Catalog catalog, String sql) {
    this.sql = sql;
    List<ParsedStatement> script =
        Statements.of(MappedText.of(new SourceFile("job.sql", sql))).stream()
            .map(CheckedScript::parse)
            .toList();
    Repository repository = new Repository(script);
    for (ParsedStatement statement : script) {
      Rules.check(rules, new RuleContext(statement, script, repository, catalog, dialect))
          .forEach(finding -> found.add(new Found(statement, finding)));
    }
  }

  List<Found> found() {
    return found;
  }

  Optional<Fix> firstFix() {
    return firstFixable().flatMap(first -> first.finding.fix());
  }

  /** The script after its first fix, with the variables put back. */
  String fixed() {
    return firstFixable().map(this::apply).orElse(sql);
  }

  private Optional<Found> firstFixable() {
    return found.stream().filter(each -> each.finding.fix().isPresent()).findFirst();
  }

  private String apply(Found first) {
    MappedText text = first.statement.text();
    Edits inScript = new Edits();
    for (Edits.Edit edit :
        first
            .finding
            .fix()
            .orElseThrow()
            .edits(first.statement::asWritten, added -> added)
            .inOrder()) {
      inScript.replace(
          new Span(text.origin(edit.span().start()), text.origin(edit.span().end())), edit.text());
    }
    return inScript.apply(sql);
  }

  private static ParsedStatement parse(MappedText written) {
    Edits values = new Edits();
    List<ParsedStatement.StandIn> standIns = new ArrayList<>();
    int shrunk = 0;
    for (Matcher variable = VARIABLE.matcher(written.text()); variable.find(); ) {
      values.replace(new Span(variable.start(), variable.end()), "7");
      int start = variable.start() - shrunk;
      standIns.add(new ParsedStatement.StandIn(new Span(start, start + 1), variable.group()));
      shrunk += variable.group().length() - 1;
    }
    MappedText text = written.with(values);
    return new ParsedStatement(text, SqlParser.statement(text.text()), standIns);
  }
}
