package dev.windrow.cli;

import dev.windrow.catalog.EngineError;
import dev.windrow.script.UserError;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** {@code windrow}. The exit status is 0 if all is fine, 1 for findings, and 2 for an error. */
@Command(
    name = "windrow",
    description = "An optimizer for scheduled Hive and Spark SQL.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    versionProvider = Main.Version.class,
    subcommands = {CheckCommand.class, RunCommand.class, ExplainCommand.class, DemoCommand.class})
public final class Main {
  static final int ERROR = 2;

  public static void main(String[] arguments) {
    System.exit(execute(Path.of(ConfigFile.NAME), utf8(System.out), utf8(System.err), arguments));
  }

  static int execute(Path config, PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine commands =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOverwrittenOptionsAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(
                (error, unused) ->
                    fail(
                        err,
                        error.getMessage()
                            + "\nSee '"
                            + error.getCommandLine().getCommandSpec().qualifiedName()
                            + " --help'."))
            .setExecutionExceptionHandler(
                (error, command, parsed) ->
                    fail(
                        err,
                        error instanceof UserError || error instanceof EngineError
                            ? String.valueOf(error.getMessage())
                            : "internal error: " + error));
    try {
      return commands.execute(ConfigFile.addTo(arguments, config, commands));
    } catch (UserError e) {
      return fail(err, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      return fail(err, "out of memory; set a higher limit with WINDROW_JAVA_OPTS=-Xmx...");
    } finally {
      out.flush();
      err.flush();
    }
  }

  static int fail(PrintWriter err, String message) {
    err.println("windrow: " + message);
    err.flush();
    return ERROR;
  }

  private static PrintWriter utf8(PrintStream stream) {
    return new PrintWriter(stream, false, StandardCharsets.UTF_8);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"windrow " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
