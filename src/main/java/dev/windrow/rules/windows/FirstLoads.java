package dev.windrow.rules.windows;

import static java.util.stream.Collectors.toSet;

import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.RuleContext;
import dev.windrow.script.JobStatement;
import dev.windrow.sql.Name;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Statement;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the jobs that run once to fill a table, and so have to read all of their source. */
final class FirstLoads {
  private static final Pattern FILE_NAME =
      Pattern.compile(
          "(?i)(?:^|[/\\\\_.-])(?:init|initial|backfill|bootstrap)(?:[_.-][^/\\\\]*)?$");

  private FirstLoads() {}

  /** Its file is named so, or another statement carries its table forward from day to day. */
  static boolean includes(RuleContext context) {
    Statement statement = context.model();
    return FILE_NAME.matcher(context.statement().text().file().name()).find()
        || (!feedsOnItself(statement)
            && targets(statement)
                .filter(target -> !JobStatement.isVariable(target.last()))
                .anyMatch(
                    target ->
                        context.repository().readersOf(target).stream()
                            .map(ParsedStatement::model)
                            .flatMap(FirstLoads::targets)
                            .anyMatch(written -> written.last().equals(target.last()))));
  }

  /** Whether a statement reads a table that it writes. */
  static boolean feedsOnItself(Statement statement) {
    Set<String> written = targets(statement).map(Name::last).collect(toSet());
    return statement
        .walk(Relation.Table.class)
        .anyMatch(read -> written.contains(read.name().last()));
  }

  static Stream<Name> targets(Statement statement) {
    return statement instanceof Statement.Insert insert
        ? insert.targets().stream().flatMap(target -> Stream.ofNullable(target.table()))
        : Stream.empty();
  }
}
