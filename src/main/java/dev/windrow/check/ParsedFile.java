package dev.windrow.check;

import static java.util.stream.Collectors.toSet;

import dev.windrow.rules.ParsedStatement;
import dev.windrow.script.JobFile;
import dev.windrow.script.JobStatement;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Span;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Ddl;
import dev.windrow.sql.DdlReader;
import dev.windrow.sql.Name;
import dev.windrow.sql.Node;
import dev.windrow.sql.Relation;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.Statement;
import dev.windrow.sql.SyntaxError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The statements of one file that could be read, and the reasons for the others. */
record ParsedFile(JobFile job, List<Entry> entries, List<Unreadable> unreadable) {
  /**
   * A statement that was read.
   *
   * @param database the one in use, or an empty name
   */
  record Entry(JobStatement written, ParsedStatement parsed, List<Ddl> facts, Name database) {
    /** The tables and views that it reads. */
    Stream<Name> tables() {
      List<Node> parts = parsed.model().walk().toList();
      Set<Name> ctes =
          parts.stream()
              .flatMap(
                  part -> part instanceof Cte cte ? Stream.of(Name.of(cte.name())) : Stream.empty())
              .collect(toSet());
      return parts.stream()
          .flatMap(
              part ->
                  part instanceof Relation.Table table ? Stream.of(table.name()) : Stream.empty())
          .filter(name -> !ctes.contains(name));
    }
  }

  private static final int MAX_READINGS = 12;

  static ParsedFile of(SourceFile source) {
    JobFile job = new JobFile(source);
    List<Entry> entries = new ArrayList<>();
    List<Unreadable> unreadable = new ArrayList<>();
    Name database = Name.of();
    for (JobStatement statement : job.statements()) {
      try {
        Entry entry = read(statement, database, MAX_READINGS);
        entries.add(entry);
        if (!entry.facts.isEmpty() && entry.facts.get(0) instanceof Ddl.Use use) {
          database = use.database();
        }
      } catch (SyntaxError e) {
        unreadable.add(
            Unreadable.ofStatement(statement.sql().locate(e.offset()), reason(statement, e)));
      } catch (StackOverflowError e) {
        unreadable.add(
            Unreadable.ofStatement(statement.sql().locate(0), "an expression is too long a chain"));
      }
    }
    return new ParsedFile(job, entries, unreadable);
  }

  List<ParsedStatement> script() {
    return entries.stream().map(Entry::parsed).toList();
  }

  private static Entry read(JobStatement statement, Name database, int readings) {
    String sql = statement.sql().text();
    List<Ddl> facts = DdlReader.read(sql);
    boolean holdsNoQuery =
        facts.stream().anyMatch(Ddl.CreateTable.class::isInstance) || DdlReader.isCommand(sql);
    try {
      Statement model =
          holdsNoQuery ? new Statement.Other(new Span(0, sql.length())) : SqlParser.statement(sql);
      List<ParsedStatement.StandIn> standIns =
          statement.fillings().stream()
              .map(
                  each ->
                      new ParsedStatement.StandIn(
                          each.span(), each.variable(), each.value(), each.guessed()))
              .toList();
      return new Entry(
          statement, new ParsedStatement(statement.sql(), model, standIns), facts, database);
    } catch (SyntaxError error) {
      Optional<JobStatement> other = statement.rereadBefore(error.offset());
      if (other.isEmpty() || readings == 0) {
        throw error;
      }
      try {
        return read(other.get(), database, readings - 1);
      } catch (SyntaxError again) {
        throw error;
      }
    }
  }

  private static String reason(JobStatement statement, SyntaxError error) {
    String sql = statement.sql().text();
    boolean isOneVariable = JobStatement.isVariable(sql) && !sql.contains(" ");
    return statement.inUsersWords(
        isOneVariable
            ? "the SQL is in " + sql + ", whose value is not in this file"
            : String.valueOf(error.getMessage()).lines().findFirst().orElse(""));
  }
}
