package dev.windrow.engine;

import com.google.common.base.Throwables;
import dev.windrow.catalog.EngineError;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.QueryContext;
import org.apache.spark.QueryContextType;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.ParseException;

/** Turns whatever Spark throws into an {@link EngineError}. */
final class SparkErrors {
  /** Where a message goes on to quote the statement, which may hold secrets, or a stack trace. */
  private static final Pattern AFTERWORD =
      Pattern.compile("(?s)(\\R== SQL|\\R\\s+at |\\RDriver stacktrace|;? line \\d+ pos \\d+).*");

  private SparkErrors() {}

  interface Action {
    void run() throws IOException;
  }

  static void run(Action action) {
    translate(
        () -> {
          action.run();
          return true;
        });
  }

  static <T> T translate(Callable<T> action) {
    return translate("", action);
  }

  static <T> T translate(String sql, Callable<T> action) {
    try {
      return action.call();
    } catch (EngineError e) {
      throw e;
    } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
      throw new EngineError(message(e), offset(sql, e), isTaskFailure(e), e);
    }
  }

  private static String message(Throwable error) {
    String outer = firstWords(error);
    String root = firstWords(Throwables.getRootCause(error));
    return outer.contains(root) ? outer : outer + " Caused by: " + root;
  }

  private static String firstWords(Throwable error) {
    String message =
        error instanceof AnalysisException analysis
            ? analysis.getSimpleMessage()
            : error.getMessage();
    return message == null ? error.toString() : AFTERWORD.matcher(message).replaceFirst("").strip();
  }

  private static int offset(String sql, Throwable error) {
    if (error instanceof AnalysisException analysis
        && error instanceof ParseException
        && analysis.line().isDefined()) {
      return sql.lines()
          .limit((int) analysis.line().get() - 1)
          .mapToInt(line -> line.length() + 1)
          .sum();
    }
    return Stream.of(
            error instanceof SparkThrowable spark ? spark.getQueryContext() : new QueryContext[0])
        .filter(
            context ->
                context.contextType() == QueryContextType.SQL && context.objectName().isEmpty())
        .mapToInt(context -> Math.max(0, context.startIndex()))
        .findFirst()
        .orElse(0);
  }

  /** A task that fails aborts its job, and a write commits only after its job. */
  private static boolean isTaskFailure(Throwable error) {
    return Throwables.getCausalChain(error).stream()
        .flatMap(cause -> Stream.of(cause.getStackTrace()))
        .anyMatch(frame -> frame.getClassName().startsWith("org.apache.spark.executor.Executor"));
  }
}
