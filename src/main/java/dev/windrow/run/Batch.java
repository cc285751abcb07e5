package dev.windrow.run;

import dev.windrow.script.DateVariable;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Statements;
import dev.windrow.script.UserError;
import dev.windrow.script.Variables;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one invocation, and the dates to run them for.
 *
 * @param preamble runs at the start of each file's session
 * @param encoding of the files that a script takes in with SOURCE
 * @param dates empty for one run with no date
 */
public record Batch(
    List<SourceFile> preamble,
    List<SourceFile> files,
    Charset encoding,
    Map<String, String> variables,
    Map<String, String> settings,
    List<LocalDate> dates,
    List<DateVariable> dateVariables) {
  private static final Pattern SOURCE = Pattern.compile("(?i)source\\s+(\\S+)");
  private static final Pattern EXIT = Pattern.compile("(?i)exit|quit");
  private static final int MAX_SOURCE_DEPTH = 20;

  /** One file on one date, with its variables filled in. It runs in a session of its own. */
  public record Job(SourceFile file, @Nullable LocalDate date, List<MappedText> statements) {}

  /**
   * Every file for one date before the next.
   *
   * @throws UserError before it returns, if any file uses a variable that has no value
   */
  public Iterable<Job> jobs() {
    if (dates.isEmpty()) {
      return jobsOn(null);
    }
    jobsOn(dates.get(0));
    return () -> dates.stream().flatMap(date -> jobsOn(date).stream()).iterator();
  }

  private List<Job> jobsOn(@Nullable LocalDate date) {
    Map<String, String> bound = new HashMap<>(variables);
    Map<String, String> set = new HashMap<>(settings);
    if (date != null) {
      for (DateVariable variable : dateVariables) {
        bound.put(variable.name(), variable.valueOn(date));
        set.put(variable.name(), variable.valueOn(date));
      }
    }
    return files.stream().map(file -> job(file, date, new Variables(bound, set))).toList();
  }

  private Job job(SourceFile file, @Nullable LocalDate date, Variables session) {
    List<MappedText> statements = new ArrayList<>();
    for (SourceFile script : Stream.concat(preamble.stream(), Stream.of(file)).toList()) {
      add(script, session, statements, 0);
    }
    return new Job(file, date, statements);
  }

  /** SOURCE and EXIT are commands of the shells that Windrow stands in for, not of the engine. */
  private void add(SourceFile script, Variables session, List<MappedText> statements, int depth) {
    for (MappedText written : Statements.of(MappedText.of(script))) {
      // A variable may hold several statements, or none.
      for (MappedText statement : Statements.of(session.bind(written))) {
        Matcher source = SOURCE.matcher(statement.text());
        if (EXIT.matcher(statement.text()).matches()) {
          return;
        } else if (!source.matches()) {
          statements.add(statement);
        } else if (depth < MAX_SOURCE_DEPTH) {
          add(SourceFile.read(Path.of(source.group(1)), encoding), session, statements, depth + 1);
        } else {
          throw new UserError(statement.locate(0), "files source each other without end");
        }
      }
    }
  }
}
