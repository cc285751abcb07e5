package dev.windrow.engine;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.CatalogEntry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.hive.HiveUtils;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Fingerprints partitions by the names, sizes and times of their files. */
final class SparkSources implements Sources {
  private static final Set<String> FILE_PROVIDERS =
      Set.of("parquet", "orc", "csv", "json", "text", "avro");
  private static final Pattern FILE_INPUT_FORMAT =
      Pattern.compile(
          "org\\.apache\\.hadoop\\..*\\.(Text|SequenceFile|MapredParquet|Orc|RCFile|AvroContainer)InputFormat"
              + "|com\\.hadoop\\.mapred\\.DeprecatedLzoTextInputFormat");

  /** What the metastore changes on every write, and what only describes. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "(?i)transient_.*|last_modified_.*|numFiles|numRows|numPartitions|totalSize|rawDataSize|COLUMN_STATS.*|comment|spark\\.sql\\.statistics.*");

  private final SparkSession spark;
  private final SparkTables tables;

  SparkSources(SparkSession spark, SparkTables tables) {
    this.spark = spark;
    this.tables = tables;
  }

  @Override
  public Optional<String> obstacle(CatalogEntry.Table table) {
    CatalogTable found = tables.metadata(table);
    String provider = Scala.optional(found.provider()).orElse("hive").toLowerCase(Locale.ROOT);
    String format = Scala.optional(found.storage().inputFormat()).orElse("unknown");
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.putAll(Scala.map(found.storage().properties()));
    if (provider.equals("hive")
        ? !FILE_INPUT_FORMAT.matcher(format).matches()
        : !FILE_PROVIDERS.contains(provider)) {
      return Optional.of("its format is " + (provider.equals("hive") ? format : provider));
    } else if ("true".equalsIgnoreCase(properties.get("transactional"))) {
      return Optional.of("it is transactional");
    } else if (properties.keySet().stream()
        .anyMatch(
            name ->
                name.matches(
                    "(?i)avro\\.?schema\\.?url|storage_handler|ignoreCorruptFiles|ignoredPathSegmentRegex"))) {
      return Optional.of("its rows depend on more than its files");
    } else if (!provider.equals("hive")
        && !(found.tracksPartitionsInCatalog()
            && spark.sessionState().conf().manageFilesourcePartitions())) {
      return Optional.of("the metastore does not track its partitions");
    }
    return SparkErrors.translate(() -> tables.isCached(table.name()))
        ? Optional.of("it is cached")
        : Optional.empty();
  }

  @Override
  public String identity(CatalogEntry.Table table) {
    CatalogTable found = tables.metadata(table);
    return List.of(
            table.name(),
            table.columns(),
            Stream.of(found.schema().fields())
                .map(field -> field.getExistenceDefaultValue())
                .toList(),
            found.provider(),
            describe(found.storage()),
            meaningful(table.properties()))
        .toString();
  }

  @Override
  public List<List<@Nullable String>> partitions(CatalogEntry.Table table) {
    CatalogTable found = tables.metadata(table);
    return SparkErrors.translate(
        () ->
            Scala.list(
                    metastore()
                        .listPartitionNames(
                            found.database(), found.identifier().table(), Option.empty()))
                .stream()
                .map(
                    name ->
                        values(
                            Stream.of(name.split("/"))
                                .map(part -> part.substring(part.indexOf('=') + 1))
                                .map(ExternalCatalogUtils::unescapePathName)))
                .toList());
  }

  /** Spark prunes such a partition as NULL, but reads it through a Hive SerDe under its name. */
  @Override
  public Optional<String> shownForNull(CatalogEntry.Table table) {
    CatalogTable found = tables.metadata(table);
    String serde = Scala.optional(found.storage().serde()).orElse("").toLowerCase(Locale.ROOT);
    boolean isReadNatively =
        !DDLUtils.isHiveTable(found)
            || (serde.contains("parquet")
                && spark.conf().get(HiveUtils.CONVERT_METASTORE_PARQUET().key()).equals("true"))
            || (serde.contains("orc")
                && spark.conf().get(HiveUtils.CONVERT_METASTORE_ORC().key()).equals("true"));
    return isReadNatively
        ? Optional.empty()
        : Optional.of(ExternalCatalogUtils.DEFAULT_PARTITION_NAME());
  }

  @Override
  public Map<List<@Nullable String>, Fingerprint> fingerprints(
      CatalogEntry.Table table, Collection<List<@Nullable String>> partitions) {
    CatalogTable found = tables.metadata(table);
    List<String> columns = Scala.list(found.partitionColumnNames());
    Set<List<@Nullable String>> wanted = new HashSet<>(partitions);
    Function<CatalogTablePartition, List<@Nullable String>> valuesOf =
        partition -> values(columns.stream().map(column -> partition.spec().apply(column)));
    return SparkErrors.translate(
        () -> {
          Configuration hadoop = spark.sessionState().newHadoopConf();
          return Scala.list(
                  metastore()
                      .listPartitionsByFilter(
                          found.database(),
                          found.identifier().table(),
                          Scala.toSeq(bounds(found, partitions)),
                          spark.sessionState().conf().sessionLocalTimeZone()))
              .stream()
              .filter(partition -> wanted.contains(valuesOf.apply(partition)))
              .toList()
              .parallelStream()
              .collect(Collectors.toMap(valuesOf, partition -> fingerprint(partition, hadoop)));
        });
  }

  @Override
  public void refresh(CatalogEntry.Table table) {
    spark.sessionState().catalog().refreshTable(tables.metadata(table).identifier());
  }

  private ExternalCatalog metastore() {
    return spark.sharedState().externalCatalog();
  }

  /** A range for each string column: the only filter that every metastore takes, and takes fast. */
  private static List<Expression> bounds(
      CatalogTable table, Collection<List<@Nullable String>> partitions) {
    List<Expression> bounds = new ArrayList<>();
    List<? extends Attribute> columns =
        Scala.list(DataTypeUtils.toAttributes(table.partitionSchema()));
    for (int i = 0; i < columns.size(); i++) {
      TreeSet<String> values = new TreeSet<>();
      for (List<@Nullable String> partition : partitions) {
        values.add(Objects.requireNonNullElse(partition.get(i), ""));
      }
      if (columns.get(i).dataType().equals(DataTypes.StringType)
          && values.stream().allMatch(value -> value.matches("[\\d-]+"))) {
        bounds.add(
            new GreaterThanOrEqual(
                columns.get(i), Literal.create(values.first(), DataTypes.StringType)));
        bounds.add(
            new LessThanOrEqual(
                columns.get(i), Literal.create(values.last(), DataTypes.StringType)));
      }
    }
    return bounds;
  }

  private static Fingerprint fingerprint(CatalogTablePartition partition, Configuration hadoop) {
    Path folder = new Path(partition.location());
    List<FileStatus> files = new ArrayList<>();
    try {
      addFiles(folder.getFileSystem(hadoop), folder, files);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String listing =
        files.stream()
            .map(file -> file.getPath() + " " + file.getLen() + " " + file.getModificationTime())
            .sorted()
            .collect(joining("\n"));
    return new Fingerprint(
        DigestUtils.sha256Hex(describe(partition.storage()) + listing),
        files.stream().mapToLong(FileStatus::getLen).sum());
  }

  private static void addFiles(FileSystem system, Path folder, List<FileStatus> files)
      throws IOException {
    try {
      for (FileStatus entry : system.listStatus(folder, SparkSources::isVisible)) {
        if (entry.isDirectory()) {
          addFiles(system, entry.getPath(), files);
        } else {
          files.add(entry);
        }
      }
    } catch (FileNotFoundException readsAsNoRows) {
      // The metastore may list a partition whose folder is gone.
    }
  }

  private static boolean isVisible(Path path) {
    String name = path.getName();
    return !name.startsWith(".") && (!name.startsWith("_") || name.contains("="));
  }

  private static String describe(CatalogStorageFormat storage) {
    return List.of(
            storage.locationUri(),
            storage.inputFormat(),
            storage.serde(),
            meaningful(Scala.map(storage.properties())))
        .toString();
  }

  private static Map<String, String> meaningful(Map<String, String> properties) {
    Map<String, String> kept = new TreeMap<>(properties);
    kept.keySet().removeIf(BOOKKEEPING.asMatchPredicate());
    return kept;
  }

  private static List<@Nullable String> values(Stream<String> spelled) {
    List<@Nullable String> values = new ArrayList<>();
    spelled.forEach(
        value ->
            values.add(value.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME()) ? null : value));
    return values;
  }
}
