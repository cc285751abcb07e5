package dev.windrow.rules;

import dev.windrow.catalog.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One case from a rule's fixture file.
 *
 * <pre>
 * -- case DIALECT: title
 * SQL, with a comment that opens with "!" and holds part of the message, where each finding starts
 * -- safe fix (or: -- unsafe fix)
 * the SQL after the fix
 * </pre>
 *
 * @param fix the text from "-- safe fix" or "-- unsafe fix" on; empty if nothing is fixed
 */
record Fixture(Rule rule, Dialect dialect, String title, String marked, String fix) {
  static final Path FOLDER = Path.of("src/test/resources/dev/windrow/rules");

  private static final Pattern CASE =
      Pattern.compile(
          "(?ms)^-- case (\\w+): (.*?)\n(.*?)(^-- (?:un)?safe fix\n.*?)?(?=^-- case|\\z)");
  private static final Pattern MARK = Pattern.compile("/\\*! ?(.*?) ?\\*/");

  /** A finding that the fixture expects. */
  record Expected(int offset, String words) {}

  static Stream<Fixture> all() {
    return Rules.ALL.stream().filter(rule -> Files.exists(file(rule))).flatMap(Fixture::of);
  }

  static Path file(Rule rule) {
    return FOLDER.resolve(rule.name() + ".sql");
  }

  private static Stream<Fixture> of(Rule rule) {
    try {
      return CASE.matcher(Files.readString(file(rule)))
          .results()
          .map(
              found ->
                  new Fixture(
                      rule,
                      Dialect.valueOf(found.group(1).toUpperCase(Locale.ROOT)),
                      found.group(2),
                      found.group(3).strip(),
                      Objects.toString(found.group(4), "").strip()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String before() {
    return MARK.matcher(marked).replaceAll("");
  }

  String after() {
    return fix.substring(fix.indexOf('\n') + 1);
  }

  boolean isSafe() {
    return fix.startsWith("-- safe");
  }

  List<Expected> expected() {
    return MARK.matcher(marked)
        .results()
        .map(
            mark ->
                new Expected(
                    MARK.matcher(marked.substring(0, mark.start())).replaceAll("").length(),
                    mark.group(1)))
        .toList();
  }

  CheckedScript check(String sql) {
    return new CheckedScript(List.of(rule), dialect, SampleTables.catalog(), sql);
  }

  @Override
  public String toString() {
    return rule.name() + ": " + title;
  }
}
