package dev.windrow.rules;

import dev.windrow.sql.Name;
import dev.windrow.sql.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All the statements under check, by the tables that they read. */
public final class Repository {
  private final Map<String, List<ParsedStatement>> readers = new HashMap<>();

  public Repository(Collection<ParsedStatement> statements) {
    for (ParsedStatement statement : statements) {
      statement
          .model()
          .walk(Relation.Table.class)
          .map(table -> table.name().last())
          .distinct()
          .forEach(
              table -> readers.computeIfAbsent(table, key -> new ArrayList<>()).add(statement));
    }
  }

  /** The statements that read a table of this name, in whatever database. */
  public List<ParsedStatement> readersOf(Name table) {
    return readers.getOrDefault(table.last(), List.of());
  }
}
