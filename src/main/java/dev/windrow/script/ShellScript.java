package dev.windrow.script;

import dev.windrow.script.ShellCommand.Literal;
import dev.windrow.script.ShellCommand.Part;
import dev.windrow.script.ShellCommand.Substitution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the SQL that a shell script hands to Hive or Spark. Nothing is executed. */
final class ShellScript {
  /** A statement, with what the shell variables in it hold at that point. */
  record Embedded(MappedText statement, Map<String, Value> values) {}

  private static final Pattern CLIENT =
      Pattern.compile("(?i)(?:\\S*/)?[^/\\s=]*(?:hive|beeline|spark.{0,3}sql|kyuubi|hql)[^/\\s=]*");
  private static final Pattern OTHER_DATABASE =
      Pattern.compile(
          "(?i)(?:\\S*/)?\\$?\\{?(?:mysql|psql|sqoop|sqlplus|sqlite3|clickhouse|presto|trino)[^/\\s=]*");
  private static final Pattern PREFIX =
      Pattern.compile("then|do|else|if|!|\\{|time|exec|eval|nohup|[A-Za-z_]\\w*\\+?=(?s:.*)");
  private static final Pattern OPENS_AS_SQL =
      Pattern.compile(
          "(?i)(?:\\s++|--.*+|\\$\\{\\w+}|\\()*+(?:select|insert|with|from|use|set|add|create|drop|alter|load|truncate|msck)\\s");
  private static final Pattern HOLDS_A_JOB =
      Pattern.compile(
          "(?is)\\bselect\\s.{1,20000}?\\sfrom\\s|\\binsert\\s+(?:into|overwrite)\\s|\\bcreate\\s+(?:\\w+\\s+){0,3}(?:table|view)\\s|\\bload\\s+data\\s");

  private final MappedText script;
  private final ShellVariables variables;
  private final List<Embedded> found = new ArrayList<>();
  private final NavigableMap<Integer, Quoting> quotings = new TreeMap<>(Map.of(0, Quoting.BARE));
  private final Set<String> otherDatabaseFunctions = new HashSet<>();

  /**
   * The characters of the file that belong to a statement already taken, or to another database.
   */
  private final BitSet taken = new BitSet();

  private boolean callsClient;

  ShellScript(SourceFile file) {
    script = MappedText.of(file);
    variables = new ShellVariables(script);
    ShellParser.parse(file).forEach(this::read);
  }

  /** Each statement once, in the order of the file. A part of a longer one does not count. */
  List<Embedded> statements() {
    if (!callsClient) {
      return List.of();
    }
    BitSet covered = (BitSet) taken.clone();
    List<Embedded> longestFirst = new ArrayList<>(found);
    longestFirst.sort(Comparator.comparingInt(each -> -each.statement.text().length()));
    List<Embedded> distinct = new ArrayList<>();
    for (Embedded embedded : longestFirst) {
      if (origins(embedded.statement).anyMatch(origin -> !covered.get(origin))) {
        origins(embedded.statement).forEach(covered::set);
        distinct.add(embedded);
      }
    }
    distinct.sort(Comparator.comparingInt(each -> each.statement.origin(0)));
    return distinct;
  }

  /** The quoting that holds from each offset on. */
  NavigableMap<Integer, Quoting> quotings() {
    return quotings;
  }

  private void read(ShellCommand command) {
    Stream.concat(command.words().stream(), command.inputs().stream())
        .flatMap(word -> word.parts().stream())
        .forEach(this::read);
    List<MappedText> words = command.words().stream().map(variables::read).toList();
    List<MappedText> inputs = command.inputs().stream().map(variables::expand).toList();
    List<String> written =
        command.words().stream()
            .map(word -> word.span().of(script.text()).replace("\"", ""))
            .toList();
    String program =
        written.stream().filter(word -> !PREFIX.matcher(word).matches()).findFirst().orElse("");
    if (program.equals("read") && !inputs.isEmpty()) {
      variables.assign(written.get(written.size() - 1), inputs.get(0));
    }
    boolean isOther =
        OTHER_DATABASE.matcher(program).matches() || otherDatabaseFunctions.contains(program);
    if (isOther) {
      otherDatabaseFunctions.add(command.function());
      otherDatabaseFunctions.remove("");
      Stream.concat(words.stream(), inputs.stream())
          .flatMapToInt(ShellScript::origins)
          .forEach(taken::set);
      return;
    }
    boolean isClient = false;
    for (int i = 0; i < words.size(); i++) {
      boolean isScript = isClient && written.get(i - 1).equals("-e");
      // In a function the SQL is usually an argument, and is read where the function is called.
      if (isScript
          ? command.function().isEmpty() || opensAsSql(words.get(i))
          : isJob(words.get(i))) {
        add(words.get(i));
      }
      isClient |= isClient(written.get(i), words.get(i), program);
    }
    callsClient |= isClient;
    boolean readsInput = isClient;
    inputs.stream().filter(input -> readsInput || isJob(input)).forEach(this::add);
  }

  private void read(Part part) {
    if (part instanceof Literal literal) {
      quotings.put(literal.span().start(), literal.quoting());
    } else if (part instanceof Substitution substitution) {
      substitution.commands().forEach(this::read);
    }
  }

  /** Whether a word names a client, itself or through a variable, where it would be run. */
  private boolean isClient(String written, MappedText expanded, String program) {
    if (!written.equals(program) && !program.matches("sudo|timeout|env|nice|docker|ssh")) {
      return false;
    }
    Stream<String> meanings =
        variables.valuesIn(expanded.text()).values().stream()
            .map(value -> value instanceof Value.Text text ? text.template() : "");
    return Stream.concat(Stream.of(written, expanded.text()), meanings)
        .anyMatch(text -> CLIENT.matcher(text.split("\\s", 2)[0]).matches());
  }

  private void add(MappedText sql) {
    for (MappedText statement : Statements.of(sql)) {
      found.add(new Embedded(statement, variables.valuesIn(statement.text())));
    }
  }

  private static boolean opensAsSql(MappedText text) {
    return OPENS_AS_SQL.matcher(text.text()).lookingAt();
  }

  private static boolean isJob(MappedText text) {
    return opensAsSql(text) && HOLDS_A_JOB.matcher(text.text()).find();
  }

  private static IntStream origins(MappedText text) {
    return IntStream.range(0, text.text().length()).map(text::origin);
  }
}
