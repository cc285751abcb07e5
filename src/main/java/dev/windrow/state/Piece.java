package dev.windrow.state;

import dev.windrow.engine.Storage;
import dev.windrow.window.Names;
import java.util.List;

/**
 * Rows of state that were written once and never change: one day's partials, or a merge of some.
 *
 * @param id follows from the content, so that any run can tell what it needs
 * @param kind what sort of merge it is; empty for a day
 * @param members the ids of the days in a merge
 */
public record Piece(
    String id, String kind, List<String> members, String folder, List<Storage.DataFile> files) {
  /** A piece that is yet to be written. */
  public record Draft(String id, String kind, List<String> members) {
    public static Draft merge(String kind, List<String> members) {
      return new Draft(kind + "." + Names.hash(String.join(" ", members)), kind, members);
    }
  }

  public long rows() {
    return files.stream().mapToLong(Storage.DataFile::rows).sum();
  }

  public long bytes() {
    return files.stream().mapToLong(Storage.DataFile::bytes).sum();
  }
}
