package dev.windrow.engine;

import dev.windrow.catalog.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionPath;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * A file index that lists nothing. Spark reads the files that it is told of or fails, where a
 * folder or partition that had vanished would read as no rows.
 */
final class NamedFiles extends PartitioningAwareFileIndex {
  private final SparkSession spark;
  private final Path root;
  private final PartitionSpec partitions;
  private final Map<Path, FileStatus[]> folders = new HashMap<>();
  private final scala.collection.mutable.LinkedHashMap<Path, FileStatus> files =
      new scala.collection.mutable.LinkedHashMap<>();

  NamedFiles(SparkSession spark, Path root, List<Column> constants, List<Storage.Slice> slices) {
    super(spark, Scala.toMap(Map.of()), Option.empty(), NoopCache$.MODULE$);
    this.spark = spark;
    this.root = root;
    StructType schema = Schemas.struct(constants);
    String zone = spark.sessionState().conf().sessionLocalTimeZone();
    List<PartitionPath> paths = new ArrayList<>();
    for (Storage.Slice slice : slices) {
      Path folder = new Path(root, slice.folder());
      FileStatus[] statuses =
          slice.files().stream()
              .map(
                  file ->
                      new FileStatus(file.bytes(), false, 1, 0, 0, new Path(folder, file.name())))
              .toArray(FileStatus[]::new);
      Stream.of(statuses).forEach(status -> files.put(status.getPath(), status));
      if (statuses.length > 0) {
        folders.put(folder, statuses);
        paths.add(new PartitionPath(Schemas.row(schema, slice.constants(), zone), folder));
      }
    }
    this.partitions = new PartitionSpec(schema, Scala.toSeq(paths));
  }

  HadoopFsRelation withColumns(List<Column> columns) {
    return new HadoopFsRelation(
        this,
        partitionSchema(),
        Schemas.struct(columns),
        Option.empty(),
        new ParquetFileFormat(),
        Scala.toMap(Map.of("ignoreMissingFiles", "false", "ignoreCorruptFiles", "false")),
        spark);
  }

  @Override
  public PartitionSpec partitionSpec() {
    return partitions;
  }

  @Override
  public scala.collection.mutable.LinkedHashMap<Path, FileStatus> leafFiles() {
    return files;
  }

  @Override
  public scala.collection.immutable.Map<Path, FileStatus[]> leafDirToChildrenFiles() {
    return Scala.toMap(folders);
  }

  @Override
  public Seq<Path> rootPaths() {
    return Scala.toSeq(List.of(root));
  }

  /** What Spark reads if there are no constant columns. */
  @Override
  public Seq<FileStatus> allFiles() {
    return files.values().toSeq();
  }

  @Override
  public void refresh() {}
}
