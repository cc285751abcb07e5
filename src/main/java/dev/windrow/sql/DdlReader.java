package dev.windrow.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads what statements say about tables. It goes by tokens and skips what it does not need, so
 * that a clause which only Hive knows does not cost a table its columns.
 */
public final class DdlReader {
  private static final Pattern MAY_TELL =
      Pattern.compile("(?i)^(?:create|alter|use|load)\\b|\\bpartition\\s*\\(");
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?is)!.*|(?:dfs|source|reload|export|import|lock|unlock|grant|revoke|abort|show|desc|describe|msck|analyze|alter\\s+(?:table|index|database)|(?:add|delete|list)\\s+(?:jar|file|archive)s?|(?:create|drop)\\s+(?:temporary\\s+)?(?:index|macro|role|function))\\s.*|(?:quit|exit)");
  private static final Pattern COMPACT_DAY = Pattern.compile("(?i)20\\d{6}|.*yyyymmdd(?!h).*");
  private static final Set<String> TYPES =
      Set.of(
          ("string varchar char tinyint byte smallint short int integer bigint long float real double"
                  + " decimal dec numeric boolean date datetime timestamp timestamp_ntz timestamp_ltz"
                  + " binary array map struct uniontype interval variant void")
              .split(" "));
  private static final Set<String> AFTER_TYPE =
      Set.of(
          "comment not null default primary unique check constraint references generated with precision enable disable"
              .split(" "));
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "integer", "int",
          "long", "bigint",
          "short", "smallint",
          "byte", "tinyint",
          "real", "float",
          "datetime", "timestamp",
          "decimal", "decimal(10,0)");

  private DdlReader() {}

  public static List<Ddl> read(String sql) {
    if (!MAY_TELL.matcher(sql).find()) {
      return List.of();
    }
    Words words = Words.of(sql);
    Words rest = words.from(1);
    return switch (words.at(0)) {
      case "use" -> List.of(new Ddl.Use(rest.skipping("database", "schema").name()));
      case "create" ->
          create(
              rest.skipping("or", "replace", "temporary", "external", "transactional", "managed"));
      case "alter" -> rest.startsWith("table") ? alter(rest.from(1)) : List.of();
      default -> writes(words);
    };
  }

  /** Whether this is a command that holds no query to check, and that perhaps only Hive knows. */
  public static boolean isCommand(String sql) {
    return COMMAND.matcher(sql).matches();
  }

  private static List<Ddl> create(Words words) {
    Words named = words.from(1).skipping("if", "not", "exists");
    if (words.startsWith("function") || words.startsWith("macro")) {
      return List.of(new Ddl.CreateFunction(named.name().last()));
    }
    if (!words.startsWith("table")) {
      return List.of();
    }
    Words body = named.afterName();
    if (body.startsWith("like")) {
      return List.of(new Ddl.CreateLike(named.name(), body.from(1).name()));
    }
    List<Words> spec = body.after("partitioned", "by").map(Words::items).orElse(List.of());
    List<Ddl.Field> partitions =
        spec.stream()
            // A transform, such as days(ts), makes no partition column.
            .filter(item -> !item.at(1).equals("("))
            .map(DdlReader::field)
            .toList();
    List<Ddl.Field> columns =
        body.items().stream().filter(item -> !isConstraint(item)).map(DdlReader::field).toList();
    boolean hasQuery = body.after("select").isPresent() || body.after("as", "(").isPresent();
    if (columns.isEmpty() || hasQuery) {
      List<String> names = partitions.stream().map(Ddl.Field::name).toList();
      return names.isEmpty() ? List.of() : List.of(new Ddl.Partitioned(named.name(), names));
    }
    boolean isForAnotherDatabase =
        body.after("engine").isPresent()
            || columns.stream().anyMatch(each -> each.type().isEmpty());
    return isForAnotherDatabase
        ? List.of()
        : withSpelling(
            new Ddl.CreateTable(named.name(), columns, partitions, properties(body)),
            named.name(),
            spec);
  }

  private static boolean isConstraint(Words item) {
    return Stream.of("constraint", "primary", "foreign", "unique", "check")
            .anyMatch(item::startsWith)
        && !TYPES.contains(item.at(1));
  }

  private static Ddl.Field field(Words item) {
    if (!TYPES.contains(item.at(1))) {
      return new Ddl.Field(item.at(0), "");
    }
    StringBuilder type = new StringBuilder();
    for (int i = 1, depth = 0; i < item.size(); i++) {
      String word = item.at(i);
      if (depth == 0 && AFTER_TYPE.contains(word)) {
        break;
      }
      if (word.equals("comment") && item.at(i + 1).matches("(?s)['\"].*")) {
        i++;
      } else {
        depth += word.equals("<") ? 1 : word.startsWith(">") ? -word.length() : 0;
        boolean isFieldWithoutColon = i > 1 && (item.at(i - 1) + " " + word).matches("\\w+ \\w+");
        type.append(isFieldWithoutColon ? ":" : "").append(word);
      }
    }
    String spelled =
        type.toString()
            .replaceAll("\\b(var)?char\\(\\d+\\)", "string")
            .replaceAll("^(numeric|dec)\\b", "decimal");
    return new Ddl.Field(item.at(0), SYNONYMS.getOrDefault(spelled, spelled));
  }

  private static Map<String, String> properties(Words body) {
    Map<String, String> properties = new HashMap<>();
    for (Words item : body.after("tblproperties").map(Words::items).orElse(List.of())) {
      properties.put(item.value(0), item.value(item.size() > 1 ? item.size() - 1 : 1));
    }
    body.after("lifecycle").ifPresent(days -> properties.put("lifecycle", days.at(0)));
    body.after("using").ifPresent(provider -> properties.put("provider", provider.at(0)));
    return properties;
  }

  private static List<Ddl> alter(Words words) {
    Name table = words.name();
    Words action = words.afterName();
    if (action.startsWith("set")) {
      return List.of(new Ddl.SetProperties(table, properties(action)));
    }
    if (action.startsWith("change") || action.at(1).matches("columns?")) {
      return List.of(new Ddl.ChangeColumns(table));
    }
    List<Ddl> facts = new ArrayList<>();
    List<Words> spec = action.after("partition").map(Words::items).orElse(List.of());
    if (!spec.isEmpty()) {
      facts.addAll(partitioned(table, spec));
    }
    if (action.startsWith("drop") && spec.size() == 1 && spec.get(0).size() == 3) {
      facts.add(new Ddl.DropPartition(table, spec.get(0).at(1), spec.get(0).value(2)));
    }
    return facts;
  }

  private static List<Ddl> writes(Words words) {
    List<Ddl> facts = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      if (words.from(i).startsWith("into") || words.from(i).startsWith("overwrite", "table")) {
        Words target = words.from(i + 1).skipping("table");
        List<Words> spec = target.afterName().from(1).items();
        if (target.afterName().startsWith("partition") && !spec.isEmpty()) {
          facts.addAll(partitioned(target.name(), spec));
        }
      }
    }
    return facts;
  }

  private static List<Ddl> partitioned(Name table, List<Words> spec) {
    return withSpelling(
        new Ddl.Partitioned(table, spec.stream().map(item -> item.at(0)).toList()), table, spec);
  }

  private static List<Ddl> withSpelling(Ddl fact, Name table, List<Words> partitions) {
    boolean isCompact =
        partitions.stream()
            .filter(item -> item.size() > 2)
            .anyMatch(item -> COMPACT_DAY.matcher(item.value(item.size() - 1)).matches());
    return isCompact ? List.of(fact, new Ddl.CompactDays(table)) : List.of(fact);
  }
}
