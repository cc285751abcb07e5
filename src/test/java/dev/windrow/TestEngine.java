package dev.windrow;

import dev.windrow.catalog.Dialect;
import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.engine.Session;
import dev.windrow.script.MappedText;
import dev.windrow.script.SourceFile;
import dev.windrow.script.Statements;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FileUtils;

/** The one Spark that all tests share. Each test takes a session and a database of its own. */
public final class TestEngine {
  public static final Path WAREHOUSE = temporaryFolder();

  /** A long run of the property test goes much faster with {@code -Dwindrow.inMemory}. */
  public static final boolean HAS_METASTORE = !Boolean.getBoolean("windrow.inMemory");

  private static final AtomicLong DATABASES = new AtomicLong();
  private static final EmbeddedSpark SPARK =
      EmbeddedSpark.start(
          WAREHOUSE,
          Dialect.SPARK3,
          // On a few rows, compiling code and replanning cost far more than they save.
          Map.of(
              "spark.sql.catalogImplementation",
              HAS_METASTORE ? "hive" : "in-memory",
              "spark.sql.shuffle.partitions",
              "2",
              "spark.sql.adaptive.enabled",
              "false",
              "spark.sql.codegen.wholeStage",
              "false",
              "spark.sql.codegen.factoryMode",
              "NO_CODEGEN",
              "hive.exec.dynamic.partition.mode",
              "nonstrict"));

  private TestEngine() {}

  /** A new session, in the database {@code default}. */
  public static Session session() {
    return SPARK.newSession();
  }

  /** Makes a database, moves the session into it, and returns its name. */
  public static String useNewDatabase(Session session) {
    String name = "test" + DATABASES.incrementAndGet();
    rows(session, "CREATE DATABASE " + name + "; USE " + name);
    return name;
  }

  /** Executes statements as written, and returns their rows, sorted. */
  public static List<String> rows(Session session, String script) {
    List<String> rows = new ArrayList<>();
    statements(script).forEach(statement -> session.execute(statement.text(), rows::add));
    rows.sort(Comparator.naturalOrder());
    return rows;
  }

  public static List<MappedText> statements(String script) {
    return Statements.of(MappedText.of(new SourceFile("job.sql", script)));
  }

  private static Path temporaryFolder() {
    try {
      Path folder = Files.createTempDirectory("windrow-test");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
