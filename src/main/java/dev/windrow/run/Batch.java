package dev.windrow.run;

import dev.windrow.script.DateVariable;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Statements;
import dev.windrow.script.Variables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one invocation, and the dates to run them for.
 *
 * @param preamble runs at the start of each file's session
 * @param dates empty for one run with no date
 */
public record Batch(
    List<SourceFile> preamble,
    List<SourceFile> files,
    Map<String, String> variables,
    Map<String, String> settings,
    List<LocalDate> dates,
    List<DateVariable> dateVariables) {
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
      // A variable may hold several statements, or none.
      Statements.of(MappedText.of(script))
          .forEach(statement -> statements.addAll(Statements.of(session.bind(statement))));
    }
    return new Job(file, date, statements);
  }
}
