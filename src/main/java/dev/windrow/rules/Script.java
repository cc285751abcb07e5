package dev.windrow.rules;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Dialect;
import dev.windrow.sql.Node;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the other statements of a file mean for one of them. */
public final class Script {
  /** Comparing each statement with all others would take quadratic time in a generated file. */
  private static final int REACH = 50;

  private static final Pattern HARMLESS = Pattern.compile("(?i)(set|add|msck|analyze|cache)\\b");

  private final List<ParsedStatement> statements;
  private final int position;
  private final Dialect dialect;

  public Script(RuleContext context) {
    this.statements = context.script();
    this.dialect = context.dialect();
    this.position =
        IntStream.range(0, statements.size())
            .filter(i -> statements.get(i).model().span().equals(context.model().span()))
            .filter(i -> statements.get(i).equals(context.statement()))
            .findFirst()
            .orElseThrow();
  }

  /** The value that the last SET before the statement gives to a key, in lower case. */
  public Optional<String> setting(String key) {
    Pattern set = Pattern.compile("(?is)set\\s+" + Pattern.quote(key) + "\\s*=\\s*(.*)");
    return statements.subList(0, position).stream()
        .map(statement -> set.matcher(statement.sql()))
        .filter(Matcher::matches)
        .map(found -> found.group(1).strip().toLowerCase(Locale.ROOT))
        .reduce((earlier, later) -> later);
  }

  /** Unless the script chooses, Hive 2 is taken to run on MapReduce and later ones on Tez. */
  public boolean runsOnMapReduce() {
    return !dialect.isSpark()
        && setting("hive.execution.engine").map("mr"::equals).orElse(dialect == Dialect.HIVE2);
  }

  /** The nearby statements that follow, in order. */
  public List<ParsedStatement> later() {
    return statements.subList(position + 1, Math.min(statements.size(), position + 1 + REACH));
  }

  /** The nearby later statements in which a part of this one would still give the same rows. */
  public List<ParsedStatement> laterWithSameRows(Node part) {
    Set<String> tables = tablesOf(part);
    return changes(statements.get(position), tables)
        ? List.of()
        : later().stream().takeWhile(statement -> !changes(statement, tables)).toList();
  }

  /** The nearby earlier statements in which a part of this one would have given the same rows. */
  public List<ParsedStatement> earlierWithSameRows(Node part) {
    Set<String> tables = tablesOf(part);
    return IntStream.iterate(position - 1, i -> i >= Math.max(0, position - REACH), i -> i - 1)
        .mapToObj(statements::get)
        .takeWhile(statement -> !changes(statement, tables))
        .toList();
  }

  private static Set<String> tablesOf(Node part) {
    return part.walk(Relation.Table.class).map(table -> table.name().last()).collect(toSet());
  }

  private static boolean changes(ParsedStatement statement, Set<String> tables) {
    Statement model = statement.model();
    if (model instanceof Statement.Insert insert) {
      return insert.targets().stream()
          .anyMatch(target -> target.table() != null && tables.contains(target.table().last()));
    } else if (model instanceof Statement.CreateTableAs create) {
      return tables.contains(create.table().last());
    } else if (model instanceof Statement.CreateView create) {
      return tables.contains(create.view().last());
    }
    String sql = statement.sql().toLowerCase(Locale.ROOT);
    return model instanceof Statement.Other
        && !HARMLESS.matcher(sql).lookingAt()
        && (sql.startsWith("use") || tables.stream().anyMatch(sql::contains));
  }
}
