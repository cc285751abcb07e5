package dev.windrow.engine;

import dev.windrow.catalog.CatalogEntry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The partitions of source tables, freshly listed on every call. */
public interface Sources {
  /** Changes whenever the rows of a partition may have. */
  record Fingerprint(String hash, long bytes) {}

  /** Why the table's files do not decide its rows, if they do not. */
  Optional<String> obstacle(CatalogEntry.Table table);

  /** All that decides how the table's files are read. */
  String identity(CatalogEntry.Table table);

  /** The values of each partition, in the order of the partition columns. */
  List<List<@Nullable String>> partitions(CatalogEntry.Table table);

  /** What a scan of the table shows for a NULL partition value, if that is not NULL. */
  Optional<String> shownForNull(CatalogEntry.Table table);

  /** The fingerprints of those of the partitions that still exist. */
  Map<List<@Nullable String>, Fingerprint> fingerprints(
      CatalogEntry.Table table, Collection<List<@Nullable String>> partitions);

  /** Makes the next query list the table's files again. */
  void refresh(CatalogEntry.Table table);
}
