package dev.windrow.engine;

import dev.windrow.catalog.Dialect;
import dev.windrow.script.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.classic.SparkSession;

/** Spark in this process, with a Hive metastore, its tables and its logs all under one folder. */
public final class EmbeddedSpark implements AutoCloseable {
  private final FileChannel lock;
  private final SparkSession spark;
  private final UsageMeter meter = new UsageMeter();

  private EmbeddedSpark(FileChannel lock, SparkSession spark) {
    this.lock = lock;
    this.spark = spark;
    spark.sparkContext().addSparkListener(meter);
  }

  /**
   * Starts the engine.
   *
   * @param settings Spark's, and any others for Hive and Hadoop
   */
  public static EmbeddedSpark start(Path warehouse, Dialect dialect, Map<String, String> settings) {
    Path home = warehouse.toAbsolutePath().normalize();
    FileChannel lock = lock(home);
    System.setProperty("derby.stream.error.file", home.resolve("logs/derby.log").toString());
    System.setProperty("windrow.log", log(home).toString());
    Configurator.reconfigure(URI.create("classpath:dev/windrow/engine/log4j2.properties"));
    SparkConf conf = defaults(home, dialect);
    settings.forEach(
        (name, value) -> {
          conf.set(name, value);
          if (!name.startsWith("spark.")) {
            conf.set("spark.hadoop." + name, value);
          }
        });
    return SparkErrors.translate(
        () -> new EmbeddedSpark(lock, SparkSession.builder().config(conf).getOrCreate()));
  }

  public static Path log(Path warehouse) {
    return warehouse.resolve("logs/engine.log");
  }

  /** A session with its own settings, temporary views and current database. */
  public Session newSession() {
    return new SparkSql(spark.newSession(), meter);
  }

  /** Reports the share of its tasks that each running stage has done, from 0 to 1. */
  public void onProgress(DoubleConsumer listener) {
    meter.onProgress(listener);
  }

  @Override
  public void close() {
    spark.stop();
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SparkConf defaults(Path home, Dialect dialect) {
    String tables = home.resolve("tables").toString();
    return new SparkConf()
        .setMaster("local[*]")
        .setAppName("windrow")
        .set("spark.ui.enabled", "false")
        .set("spark.sql.ui.explainMode", "simple")
        // Printing rows sets this in the session, and earlier statements should see the same.
        .set("spark.sql.binaryOutputStyle", "UTF-8")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.sql.catalogImplementation", "hive")
        .set("spark.sql.warehouse.dir", tables)
        .set("spark.sql.ansi.enabled", String.valueOf(dialect == Dialect.SPARK4))
        // Variables are bound already, and a value may itself hold "${".
        .set("spark.sql.variable.substitute", "false")
        // Spark's 200 suits a cluster. Here each map task would open 200 files.
        .set(
            "spark.sql.shuffle.partitions",
            String.valueOf(8 * Runtime.getRuntime().availableProcessors()))
        // Otherwise each session gets a class loader, and compiles all generated code again.
        .set("spark.sql.artifact.isolation.enabled", "false")
        .set("spark.sql.codegen.cache.maxEntries", "1000")
        .set("spark.hadoop.fs.file.impl", LocalFiles.class.getName())
        .set("spark.hadoop.hive.exec.scratchdir", home.resolve("scratch").toString())
        .set(
            "spark.hadoop.javax.jdo.option.ConnectionURL",
            "jdbc:derby:;databaseName=" + home.resolve("metastore") + ";create=true");
  }

  private static FileChannel lock(Path home) {
    if (home.toString().contains(";")) {
      throw new UserError(home + ": the metastore cannot live in a path with a semicolon");
    }
    try {
      Files.createDirectories(home.resolve("logs"));
      FileChannel channel =
          FileChannel.open(
              home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw new UserError(
            "the warehouse "
                + home
                + " is in use by another process; an embedded warehouse serves"
                + " one at a time");
      }
      return channel;
    } catch (IOException e) {
      throw new UserError("cannot use " + home + " as a warehouse: " + e);
    }
  }
}
