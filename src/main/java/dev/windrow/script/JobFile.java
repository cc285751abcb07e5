package dev.windrow.script;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements in a SQL file or a shell script, read with no variable bound. */
public final class JobFile {
  private static final Pattern SQL_NAME = Pattern.compile("(?i).*\\.(sql|hql|q|ddl)");
  private static final Pattern SHELL_NAME = Pattern.compile("(?i).*\\.(sh|bash|ksh|zsh)");
  private static final Pattern SHEBANG = Pattern.compile("\uFEFF?#!.*\\b(ba|k|z|da)?sh\\b");
  private static final Pattern CALLS_CLIENT =
      Pattern.compile(
          "(?m)^[ \t]*\\S*(?:hive|beeline|spark\\d?-sql)}?\"?\\s(?:.*\\s)?(?:-e\\s|<<)");
  private static final Pattern SET =
      Pattern.compile("(?is)set\\s+(?:hivevar:|hiveconf:)?([\\w.]+)\\s*=(.*)");

  private final SourceFile file;

  /** Null for a file of plain SQL. */
  private final @Nullable NavigableMap<Integer, Quoting> quotings;

  private final List<JobStatement> statements = new ArrayList<>();

  public JobFile(SourceFile file) {
    this.file = file;
    ShellScript shell = isShell(file.name(), file.text()) ? new ShellScript(file) : null;
    this.quotings = shell == null ? null : shell.quotings();
    List<ShellScript.Embedded> found =
        shell != null
            ? shell.statements()
            : Statements.of(MappedText.of(file)).stream()
                .map(statement -> new ShellScript.Embedded(statement, Map.of()))
                .toList();
    DateGuesser dates =
        new DateGuesser(
            found.stream().map(each -> each.statement().text()).toList(),
            found.stream().flatMap(each -> each.values().keySet().stream()).collect(toSet()));
    Map<String, Value> session = new HashMap<>();
    for (ShellScript.Embedded embedded : found) {
      String text = embedded.statement().text();
      Map<String, Value> known = new HashMap<>(session);
      known.putAll(embedded.values());
      statements.add(
          new JobStatement(
              embedded.statement(), new Placeholders(text, known::get, dates).choose()));
      Matcher set = SET.matcher(text);
      if (set.matches()) {
        session.putAll(embedded.values());
        remember(set.group(1), set.group(2).strip(), session);
      }
    }
  }

  /** {@code SET hivevar:day=${day}} passes a value on, and says nothing about it. */
  private static void remember(String name, String value, Map<String, Value> session) {
    if (Reference.in(value).stream().noneMatch(reference -> reference.name().equals(name))) {
      session.put(name, new Value.Text(value));
    }
  }

  /** Whether a file's name says that it may hold a job. */
  public static boolean hasJobExtension(String name) {
    return SQL_NAME.matcher(name).matches() || SHELL_NAME.matcher(name).matches();
  }

  /** Whether a file is a shell script, by its name or else by its text. */
  public static boolean isShell(String name, String text) {
    return SHELL_NAME.matcher(name).matches()
        || SHEBANG.matcher(text).lookingAt()
        || (!SQL_NAME.matcher(name).matches()
            && !text.startsWith("#!")
            && CALLS_CLIENT.matcher(text).find());
  }

  public SourceFile source() {
    return file;
  }

  public List<JobStatement> statements() {
    return statements;
  }

  /** Makes edits of a statement, given how to copy a part of it and how to escape new text. */
  public interface Rewrite {
    Edits edits(Function<Span, String> copied, UnaryOperator<String> escaped);
  }

  /** The edits of the file that rewrite a statement; empty if that cannot be done faithfully. */
  public Optional<Edits> writeBack(JobStatement statement, Rewrite rewrite) {
    if (!statement.isRewritable(rewrite)) {
      return Optional.empty();
    }
    MappedText sql = statement.sql();
    Quoting quoting =
        quotings == null ? Quoting.VERBATIM : quotings.floorEntry(sql.origin(0)).getValue();
    Edits inFile = new Edits();
    rewrite
        .edits(
            span -> statement.inFile(span).of(file.text()),
            text -> quoting.escape(text.replace("\n", file.lineEnd())))
        .inOrder()
        .forEach(edit -> inFile.replace(statement.inFile(edit.span()), edit.text()));
    return quotings == null || readsBack(inFile, statement, rewrite)
        ? Optional.of(inFile)
        : Optional.empty();
  }

  /** Quotes can change within a statement, and one variable can be part of many: so try it. */
  private boolean readsBack(Edits inFile, JobStatement changed, Rewrite rewrite) {
    Stream<MappedText> meant =
        statements.stream()
            .flatMap(
                each ->
                    each.equals(changed)
                        ? Statements.of(each.rewritten(rewrite)).stream()
                        : Stream.of(each.sql()));
    JobFile edited = new JobFile(new SourceFile(file.name(), inFile.apply(file.text())));
    return meant
        .map(MappedText::text)
        .toList()
        .equals(edited.statements.stream().map(each -> each.sql().text()).toList());
  }
}
