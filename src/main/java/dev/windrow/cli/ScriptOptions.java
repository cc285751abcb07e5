package dev.windrow.cli;

import dev.windrow.run.Batch;
import dev.windrow.script.DateRange;
import dev.windrow.script.DateVariable;
import dev.windrow.script.SourceFile;
import dev.windrow.script.UserError;
import dev.windrow.sql.SqlText;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which SQL to run, and with which variables. */
final class ScriptOptions {
  @Parameters(paramLabel = "FILE", description = "SQL files. Each runs in a session of its own.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "-f", paramLabel = "FILE", description = "A SQL file.")
  private List<Path> namedFiles = new ArrayList<>();

  @Option(names = "-e", paramLabel = "SQL", description = "SQL to run, in place of a file.")
  private List<String> texts = new ArrayList<>();

  @Option(
      names = "-i",
      paramLabel = "FILE",
      description = "SQL to run at the start of each session.")
  private List<Path> initFiles = new ArrayList<>();

  @Option(
      names = {"--hivevar", "-d", "--define"},
      paramLabel = "NAME=VALUE",
      description = "Binds a variable.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--date",
      paramLabel = "D|D1..D2",
      description = "The run date, or each date of a range in turn.")
  private @Nullable String dates;

  @Option(
      names = "--date-var",
      paramLabel = "NAME[:PATTERN]",
      description = "A variable that --date sets. The pattern is yyyy-MM-dd unless given.")
  private List<String> dateVariables = new ArrayList<>();

  @Option(names = "--database", paramLabel = "NAME", description = "The database to start in.")
  private @Nullable String database;

  @Option(
      names = "--jars",
      paramLabel = "JAR",
      split = ",",
      description = "Jars with UDFs or SerDes.")
  private List<String> jars = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      description = "Of the files. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = {"-S", "--silent"},
      description = "Print no progress or summary.")
  private boolean silent;

  boolean isSilent() {
    return silent;
  }

  /**
   * Reads the files.
   *
   * @param settings can be referred to as variables too
   */
  Batch batch(Map<String, String> settings) {
    List<SourceFile> scripts =
        Stream.concat(
                read(Stream.concat(namedFiles.stream(), files.stream())),
                texts.stream().map(sql -> new SourceFile("-e", sql)))
            .toList();
    if (scripts.isEmpty()) {
      throw new UserError("name a SQL file, or give SQL with -e");
    } else if (dates != null && dateVariables.isEmpty()) {
      throw new UserError("--date needs --date-var, to say which variable takes the date");
    }
    List<SourceFile> preamble = new ArrayList<>();
    jars.forEach(jar -> preamble.add(new SourceFile("--jars", "ADD JAR " + SqlText.string(jar))));
    if (database != null) {
      preamble.add(new SourceFile("--database", "USE " + SqlText.name(database)));
    }
    preamble.addAll(read(initFiles.stream()).toList());
    return new Batch(
        preamble,
        scripts,
        encoding,
        variables,
        settings,
        dates == null ? List.of() : DateRange.parse(dates).days(),
        dateVariables.stream().map(DateVariable::parse).toList());
  }

  private Stream<SourceFile> read(Stream<Path> paths) {
    return paths.map(path -> SourceFile.read(path, encoding));
  }
}
