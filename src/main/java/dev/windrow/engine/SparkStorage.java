package dev.windrow.engine;

import dev.windrow.catalog.Column;
import dev.windrow.sql.SqlText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** Keeps records and Parquet files on the file system of a metastore database. */
final class SparkStorage implements Storage {
  /** Engines skip folders that start with an underscore, should the database hold tables too. */
  private static final String FOLDER = "_windrow";

  private static final FsPermission OWNER_ONLY = new FsPermission("700");

  /**
   * Whatever the job has set for its own output, state must read back exactly as it was. The last
   * two spare a second hash table after a shuffle, and a sort by label.
   */
  private static final Map<String, String> FOR_WRITING =
      Map.of(
          "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
          "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED",
          "spark.sql.parquet.writeLegacyFormat", "false",
          "spark.sql.execution.combineAdjacentAggregation", "true",
          "spark.sql.maxConcurrentOutputFileWriters", "32");

  private final SparkSession spark;
  private final String database;
  private @Nullable Home home;

  private record Home(Path root, FileSystem files, Configuration hadoop) {
    Path resolve(String path) {
      return path.isEmpty() ? root : new Path(root, path);
    }
  }

  SparkStorage(SparkSession spark, String database) {
    this.spark = spark;
    this.database = database;
  }

  @Override
  public boolean exists() {
    return SparkErrors.translate(() -> find().isPresent());
  }

  @Override
  public List<String> list(String folder) {
    return statuses(folder).stream().map(entry -> entry.getPath().getName()).sorted().toList();
  }

  @Override
  public Optional<String> read(String path) {
    return SparkErrors.translate(
        () -> {
          Home found = find().orElse(null);
          if (found == null) {
            return Optional.empty();
          }
          try (InputStream text = found.files.open(found.resolve(path))) {
            return Optional.of(new String(text.readAllBytes(), StandardCharsets.UTF_8));
          } catch (FileNotFoundException absent) {
            return Optional.empty();
          }
        });
  }

  @Override
  public void write(String path, String text) {
    SparkErrors.run(
        () -> {
          Home made = make();
          Path target = made.resolve(path);
          Path draft = new Path(target.getParent(), "." + UUID.randomUUID());
          try (OutputStream out = made.files.create(draft)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
          }
          if (!made.files.rename(draft, target)) {
            // HDFS does not rename onto a file.
            made.files.delete(target, false);
            made.files.rename(draft, target);
          }
        });
  }

  @Override
  public void move(String from, String to) {
    SparkErrors.run(
        () -> {
          Home made = make();
          made.files.mkdirs(made.resolve(to).getParent());
          try {
            made.files.rename(made.resolve(from), made.resolve(to));
          } catch (FileNotFoundException movedByAnotherRun) {
            // That is all that was asked for.
          }
        });
  }

  @Override
  public void delete(String path) {
    SparkErrors.run(() -> make().files.delete(make().resolve(path), true));
  }

  @Override
  public void writeRows(String folder, String query, @Nullable String label) {
    SparkErrors.run(
        () -> {
          String target = make().resolve(folder).toString();
          SQLConf conf = spark.sessionState().conf();
          Map<String, String> before = Scala.map(conf.getAllConfs());
          try {
            FOR_WRITING.forEach(conf::setConfString);
            DataFrameWriter<Row> writer = spark.sql(query).write().option("compression", "snappy");
            (label == null ? writer : writer.partitionBy(label)).parquet(target);
          } finally {
            for (String name : FOR_WRITING.keySet()) {
              conf.unsetConf(name);
              Optional.ofNullable(before.get(name)).ifPresent(old -> conf.setConfString(name, old));
            }
          }
        });
  }

  @Override
  public List<DataFile> dataFiles(String folder) {
    List<DataFile> files = new ArrayList<>();
    for (FileStatus file : statuses(folder)) {
      String name = file.getPath().getName();
      if (name.endsWith(".parquet")) {
        files.add(new DataFile(name, file.getLen(), SparkErrors.translate(() -> rowCount(file))));
      }
    }
    return files;
  }

  @Override
  public boolean isIntact(String folder, List<DataFile> files) {
    Map<String, Long> sizes =
        statuses(folder).stream()
            .collect(Collectors.toMap(file -> file.getPath().getName(), FileStatus::getLen));
    return files.stream().allMatch(file -> sizes.getOrDefault(file.name(), -1L) == file.bytes());
  }

  @Override
  public void expose(
      String view, List<Column> columns, List<Column> constants, List<Slice> slices) {
    SparkErrors.run(
        () ->
            spark
                .baseRelationToDataFrame(
                    new NamedFiles(spark, make().root, constants, slices).withColumns(columns))
                .createOrReplaceTempView(view));
  }

  @Override
  public void withdraw(String view) {
    spark.sessionState().catalog().dropTempView(view);
  }

  private long rowCount(FileStatus file) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromStatus(file, make().hadoop), Footers.OPTIONS)) {
      return reader.getRecordCount();
    }
  }

  /** Built once, since building reads Hadoop's configuration files. */
  private static final class Footers {
    static final ParquetReadOptions OPTIONS = ParquetReadOptions.builder().build();
  }

  private List<FileStatus> statuses(String folder) {
    return SparkErrors.translate(
        () -> {
          Home found = find().orElse(null);
          try {
            return found == null
                ? List.of()
                : List.of(
                    found.files.listStatus(
                        found.resolve(folder), path -> !path.getName().startsWith(".")));
          } catch (FileNotFoundException absent) {
            return List.of();
          }
        });
  }

  private Optional<Home> find() throws IOException {
    SessionCatalog catalog = spark.sessionState().catalog();
    if (home == null && catalog.databaseExists(database)) {
      Configuration hadoop = spark.sessionState().newHadoopConf();
      Path root = new Path(new Path(catalog.getDatabaseMetadata(database).locationUri()), FOLDER);
      FileSystem files = root.getFileSystem(hadoop);
      // Records are replaced by renaming, which a checksum file beside them would not survive.
      home =
          new Home(
              files.makeQualified(root),
              files instanceof LocalFileSystem local ? local.getRaw() : files,
              hadoop);
    }
    return Optional.ofNullable(home);
  }

  private Home make() throws IOException {
    if (find().isEmpty()) {
      spark.sql("CREATE DATABASE IF NOT EXISTS " + SqlText.name(database));
    }
    Home made = find().orElseThrow();
    if (!made.files.exists(made.root)) {
      FileSystem.mkdirs(made.files, made.root, OWNER_ONLY);
    }
    return made;
  }
}
