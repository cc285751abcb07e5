package dev.windrow.script;

import dev.windrow.script.ShellCommand.Literal;
import dev.windrow.script.ShellCommand.Parameter;
import dev.windrow.script.ShellCommand.Part;
import dev.windrow.script.ShellCommand.Substitution;
import dev.windrow.script.ShellCommand.Word;
import dev.windrow.script.Value.Day;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The variables of a shell script, as far as reading it tells. One that holds SQL is spliced in
 * with its own positions; any other stays a reference, <code>${name}</code>.
 */
final class ShellVariables {
  private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*)(\\+?)=");
  private static final Pattern OPERATION =
      Pattern.compile("(\\w+)(?:(//-/?)|:(\\d{1,2}):(\\d{1,2})|:?[-=](.*))", Pattern.DOTALL);
  private static final Pattern SEVERAL_WORDS = Pattern.compile("\\s[A-Za-z(*]|;");
  private static final Pattern DATE = Pattern.compile("20\\d\\d(-?)[01]\\d-?[0-3]\\d");

  private final MappedText script;
  private final Map<String, MappedText> sql = new HashMap<>();
  private final Map<String, Value> values = new HashMap<>();

  ShellVariables(MappedText script) {
    this.script = script;
  }

  /** The present values of the variables that a text refers to, directly or not. */
  Map<String, Value> valuesIn(String text) {
    Map<String, Value> used = new HashMap<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(text));
    while (!waiting.isEmpty()) {
      for (Reference reference : Reference.in(waiting.pop())) {
        Value value = values.get(reference.name());
        if (value != null
            && used.put(reference.name(), value) == null
            && value instanceof Value.Text inner) {
          waiting.push(inner.template());
        }
      }
    }
    return used;
  }

  /** Carries out the word if it is an assignment, and gives the text that it yields either way. */
  MappedText read(Word word) {
    MappedText expanded = expand(word);
    Matcher assignment = ASSIGNMENT.matcher(word.span().of(script.text()));
    if (!assignment.lookingAt() || !expanded.text().startsWith(assignment.group())) {
      return expanded;
    }
    String name = assignment.group(1);
    String itself = "${" + name + "}";
    // Text that is appended to nothing, as in sql="$sql ...", starts the variable.
    boolean starts =
        !values.containsKey(name) && expanded.text().startsWith(itself, assignment.end());
    int start = assignment.end() + (starts ? itself.length() : 0);
    MappedText value = expanded.slice(new Span(start, expanded.text().length()));
    MappedText before = assignment.group(2).isEmpty() ? null : sql.get(name);
    return assign(name, before == null ? value : MappedText.join(List.of(before, value)));
  }

  MappedText assign(String name, MappedText value) {
    String text = value.text();
    List<Reference> references = Reference.in(text);
    boolean isAlias = references.size() == 1 && references.get(0).span().of(text).equals(text);
    Value aliased = isAlias ? values.get(references.get(0).name()) : null;
    Matcher date = DATE.matcher(text);
    sql.remove(name);
    if (aliased != null) {
      values.put(name, aliased);
    } else if (SEVERAL_WORDS.matcher(text).find() && !isAlias) {
      sql.put(name, value);
    } else if (date.matches() && !name.toLowerCase(Locale.ROOT).matches(".*(start|begin).*")) {
      values.put(name, date.group(1).isEmpty() ? Day.RUN_DATE.as(Day.COMPACT) : Day.RUN_DATE);
    } else if (!text.isEmpty() && !(isAlias && references.get(0).day().isEmpty())) {
      values.put(name, new Value.Text(text));
    }
    // An unknown value, such as $1, leaves in place what another branch has told of the variable.
    return value;
  }

  MappedText expand(Word word) {
    List<MappedText> parts =
        word.parts().stream().map(this::expand).filter(part -> !part.text().isEmpty()).toList();
    if (parts.stream().mapToLong(part -> part.text().length()).sum() > SourceFile.MAX_BYTES) {
      throw new UserError(
          script.locate(word.span().start()), "variables grow past the limit of 20 MB");
    }
    return parts.isEmpty() ? script.slice(Span.at(word.span().end())) : MappedText.join(parts);
  }

  private MappedText expand(Part part) {
    MappedText written = script.slice(part.span());
    if (part instanceof Literal literal) {
      return literal.quoting().unescape(written);
    }
    if (part instanceof Substitution substitution && isCatOfHereDocument(substitution)) {
      return expand(substitution.commands().get(0).inputs().get(0));
    }
    String expression = part instanceof Parameter parameter ? parameter.expression() : "";
    MappedText spliced = sql.get(expression);
    if (spliced != null) {
      return spliced;
    }
    String name = expression;
    if (!name.matches("[\\w.]+|(hive|spark)(var|conf):[\\w.]+")) {
      // Named for its text, so that the name is the same wherever it stands.
      name = "shell" + Integer.toUnsignedString(written.text().hashCode(), 36);
      Optional<Value> value = computed(written.text(), expression);
      if (value.isPresent()) {
        values.put(name, value.get());
      }
    }
    return written.with(
        new Edits().replace(new Span(0, written.text().length()), "${" + name + "}"));
  }

  private boolean isCatOfHereDocument(Substitution substitution) {
    List<ShellCommand> commands = substitution.commands();
    return commands.size() == 1
        && commands.get(0).inputs().size() == 1
        && commands.get(0).words().get(0).span().of(script.text()).equals("cat");
  }

  /** The value of a {@code date} command, a default, or a date without its dashes or its end. */
  private Optional<Value> computed(String written, String expression) {
    Optional<Day> command = DateExpressions.ofShell(written, values::get);
    Matcher operation = OPERATION.matcher(expression);
    if (command.isPresent() || !operation.matches()) {
      return command.map(Value.class::cast);
    }
    Value operand = values.get(operation.group(1));
    if (operation.group(5) != null) {
      return Optional.of(operand != null ? operand : new Value.Text(operation.group(5)));
    }
    if (operation.group(2) != null) {
      return Optional.of((operand instanceof Day day ? day : Day.RUN_DATE).as(Day.COMPACT));
    }
    if (!(operand instanceof Day day)) {
      return Optional.empty();
    }
    int length = day.pattern().length();
    int from = Math.min(length, Integer.parseInt(operation.group(3)));
    int to = Math.min(length, from + Integer.parseInt(operation.group(4)));
    return day.as(day.pattern().substring(from, to)).ifValid().map(Value.class::cast);
  }
}
