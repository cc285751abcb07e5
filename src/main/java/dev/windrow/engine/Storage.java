package dev.windrow.engine;

import dev.windrow.catalog.Column;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A private folder in a database's location, for small records and for rows that the engine writes.
 * Paths are relative to it. Its methods throw {@link EngineError}.
 */
public interface Storage {
  /** A file of rows. */
  record DataFile(String name, long bytes, long rows) {}

  /** Files in one folder, and the values that their rows get for the constant columns. */
  record Slice(String folder, List<DataFile> files, List<@Nullable String> constants) {}

  boolean exists();

  /** The names in a folder, or none if it is not there. */
  List<String> list(String folder);

  Optional<String> read(String path);

  /** Readers see all of the text or none of it. */
  void write(String path, String text);

  /** Does nothing if the source is gone. */
  void move(String from, String to);

  void delete(String path);

  /**
   * Writes a query's rows to a new folder.
   *
   * @param label a column whose every value gets a subfolder {@code label=value}
   */
  void writeRows(String folder, String query, @Nullable String label);

  /** The files that {@link #writeRows} left in a folder. */
  List<DataFile> dataFiles(String folder);

  boolean isIntact(String folder, List<DataFile> files);

  /** Makes a temporary view of exactly these files. A query fails if one of them has vanished. */
  void expose(String view, List<Column> columns, List<Column> constants, List<Slice> slices);

  void withdraw(String view);
}
