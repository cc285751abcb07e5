package dev.windrow.catalog;

import dev.windrow.catalog.CatalogEntry.Table;
import dev.windrow.script.DateRange;
import dev.windrow.script.JobStatement;
import dev.windrow.script.UserError;
import dev.windrow.sql.Ddl;
import dev.windrow.sql.Name;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables that a set of files declares or implies. Once built, threads may share it. */
public final class Schema {
  /** The property that says for how many days a table keeps its partitions, by its jobs' drops. */
  public static final String KEPT_DAYS = "windrow.keptDays";

  /** The property that is present if a table's days are known to be spelled {@code yyyyMMdd}. */
  public static final String COMPACT_DAYS = "windrow.compactDays";

  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d|\\d{8}");

  /** By the last part of their names. */
  private final Map<String, Map<Name, CatalogEntry>> entries = new HashMap<>();

  private final Set<String> functions = new HashSet<>();
  private final List<Runnable> afterDefinitions = new ArrayList<>();

  /** Takes in what a statement says, while a database, or none, is in use. */
  public void add(Ddl fact, Name database) {
    if (fact instanceof Ddl.CreateTable create) {
      define(table(create, qualified(create.table(), database)));
    } else if (fact instanceof Ddl.CreateFunction function) {
      functions.add(function.name());
    } else if (fact instanceof Ddl.CreateLike like) {
      afterDefinitions.add(0, () -> copy(like, database));
    } else {
      afterDefinitions.add(() -> amend(fact, database));
    }
  }

  /** Two definitions of one name that disagree leave its columns in doubt. */
  public void define(CatalogEntry entry) {
    named(entry.name())
        .merge(
            entry.name(),
            entry,
            (first, second) ->
                first instanceof Table table && !first.columns().equals(second.columns())
                    ? inDoubt(table, second.columns())
                    : first);
  }

  /** Takes a warehouse's word for a table over that of any file. */
  public void replace(Name name, Name database, CatalogEntry entry) {
    find(name, database).ifPresent(written -> named(name).remove(written.name()));
    named(name).put(entry.name(), entry);
  }

  /** Applies what had to wait for all definitions, which may stand in any file. */
  public Schema finish() {
    afterDefinitions.forEach(Runnable::run);
    afterDefinitions.clear();
    return this;
  }

  /** A name without a database, or with a variable for one, matches the only table so called. */
  Optional<CatalogEntry> find(Name name, Name database) {
    Name full = qualified(name, database);
    Map<Name, CatalogEntry> candidates = entries.getOrDefault(name.last(), Map.of());
    if (candidates.containsKey(full)) {
      return Optional.of(candidates.get(full));
    }
    List<CatalogEntry> possible =
        candidates.values().stream()
            .filter(entry -> hasNoDatabase(full) || hasNoDatabase(entry.name()))
            .toList();
    return possible.size() == 1 ? Optional.of(possible.get(0)) : Optional.empty();
  }

  boolean hasFunction(String name) {
    return functions.contains(name);
  }

  private void copy(Ddl.CreateLike like, Name database) {
    if (find(like.model(), database).orElse(null) instanceof Table model) {
      Name name = qualified(like.table(), database);
      define(
          new Table(
              name, model.dataColumns(), model.partitionColumns(), Map.of(), model.complete()));
    }
  }

  private void amend(Ddl fact, Name database) {
    if (fact instanceof Ddl.Partitioned use && find(use.table(), database).isEmpty()) {
      List<Column> columns = use.columns().stream().map(name -> new Column(name, "")).toList();
      define(new Table(qualified(use.table(), database), List.of(), columns, Map.of(), false));
    } else if (fact instanceof Ddl.ChangeColumns change) {
      update(change.table(), database, table -> inDoubt(table, table.partitionColumns()));
    } else if (fact instanceof Ddl.SetProperties set) {
      update(set.table(), database, table -> withProperties(table, set.properties()));
    } else if (fact instanceof Ddl.CompactDays days) {
      update(days.table(), database, table -> withProperties(table, Map.of(COMPACT_DAYS, "true")));
    } else if (fact instanceof Ddl.DropPartition drop) {
      update(drop.table(), database, table -> withProperties(table, retention(drop)));
    }
  }

  /** Dropping today's or yesterday's partition prepares a rerun, and is no retention. */
  private static Map<String, String> retention(Ddl.DropPartition drop) {
    if (!DAY.matcher(drop.value()).matches()) {
      return Map.of();
    }
    try {
      LocalDate dropped = DateRange.parse(drop.value()).first();
      long age = ChronoUnit.DAYS.between(dropped, JobStatement.SAMPLE_DATE);
      long kept = drop.comparison().equals("<") ? age + 1 : age;
      return age > 1 && age < 800 ? Map.of(KEPT_DAYS, Long.toString(kept)) : Map.of();
    } catch (UserError noDate) {
      return Map.of();
    }
  }

  private void update(Name name, Name database, UnaryOperator<Table> change) {
    if (find(name, database).orElse(null) instanceof Table table) {
      named(table.name()).put(table.name(), change.apply(table));
    }
  }

  private Map<Name, CatalogEntry> named(Name name) {
    return entries.computeIfAbsent(name.last(), last -> new HashMap<>());
  }

  private static Table table(Ddl.CreateTable create, Name name) {
    List<Column> declared = columns(create.columns());
    List<Column> partitions =
        columns(create.partitions()).stream()
            .map(
                column ->
                    declared.stream()
                        .filter(each -> each.name().equals(column.name()))
                        .findFirst()
                        .orElse(column))
            .toList();
    List<Column> data = declared.stream().filter(column -> !partitions.contains(column)).toList();
    // Iceberg and Delta leave partition columns where they were declared.
    boolean orderIsKnown =
        declared.subList(0, data.size()).equals(data)
            || !create.properties().getOrDefault("provider", "").matches("iceberg|delta|hudi");
    return new Table(name, data, partitions, create.properties(), orderIsKnown);
  }

  private static List<Column> columns(List<Ddl.Field> fields) {
    return fields.stream().map(field -> new Column(field.name(), field.type())).toList();
  }

  private static Table inDoubt(Table table, List<Column> confirmed) {
    List<Column> data = table.dataColumns().stream().filter(confirmed::contains).toList();
    return new Table(table.name(), data, table.partitionColumns(), table.properties(), false);
  }

  public static Table withProperties(Table table, Map<String, String> more) {
    Map<String, String> all = new HashMap<>(table.properties());
    all.putAll(more);
    return new Table(
        table.name(), table.dataColumns(), table.partitionColumns(), all, table.complete());
  }

  public static Name qualified(Name name, Name database) {
    return name.parts().size() > 1
        ? name
        : new Name(Stream.concat(database.parts().stream(), name.parts().stream()).toList());
  }

  private static boolean hasNoDatabase(Name name) {
    return name.parts().size() == 1
        || JobStatement.isVariable(name.parts().get(name.parts().size() - 2));
  }
}
