package dev.windrow.engine;

import java.util.Map;
import java.util.TreeMap;

/**
 * Work that the engine did.
 *
 * @param cpuSeconds of executors
 * @param scans for each table, what was read of it
 */
public record Usage(
    double cpuSeconds, long rowsWritten, long bytesWritten, Map<String, Read> scans) {
  public static final Usage NONE = new Usage(0, 0, 0, Map.of());

  /** Hive SerDe scans do not report bytes. */
  public record Read(long partitions, long rows, long bytes) {
    public static final Read NONE = new Read(0, 0, 0);

    public Read plus(Read other) {
      return new Read(partitions + other.partitions, rows + other.rows, bytes + other.bytes);
    }
  }

  public Usage plus(Usage other) {
    Map<String, Read> both = new TreeMap<>(scans);
    other.scans.forEach((table, read) -> both.merge(table, read, Read::plus));
    return new Usage(
        cpuSeconds + other.cpuSeconds,
        rowsWritten + other.rowsWritten,
        bytesWritten + other.bytesWritten,
        both);
  }

  public Read read() {
    return scans.values().stream().reduce(Read.NONE, Read::plus);
  }
}
