package dev.windrow.rules.windows;

import static java.util.stream.Collectors.joining;

import dev.windrow.rules.ParsedStatement;
import dev.windrow.script.JobFile;
import dev.windrow.script.SourceFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code windrow run} command for the job that a statement stands in. */
final class RunCommandLine {
  private static final Pattern HIVE_VARIABLE =
      Pattern.compile("\\$\\{?(?:hivevar:|hiveconf:)?([A-Za-z_][\\w.]*)}?");
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\p{L}\\d_./+:@=-]+");

  private RunCommandLine() {}

  static String of(ParsedStatement statement) {
    SourceFile file = statement.text().file();
    if (JobFile.isShell(file.name(), file.text())) {
      return "windrow run -e \"$sql\"  # in the place of the script's own client";
    }
    String path =
        NEEDS_NO_QUOTES.matcher(file.name()).matches()
            ? file.name()
            : "'" + file.name().replace("'", "'\\''") + "'";
    return statement.standIns().stream()
        .map(standIn -> HIVE_VARIABLE.matcher(standIn.variable()))
        .filter(Matcher::matches)
        .map(variable -> " --hivevar " + variable.group(1) + "=...")
        .distinct()
        .collect(joining("", "windrow run -f " + path, ""));
  }
}
