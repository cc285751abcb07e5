package dev.windrow.state;

import dev.windrow.engine.Storage;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The state under one key. Rows are written to a folder of their own, and become a piece when its
 * record appears in {@code pieces}.
 */
public final class Shelf implements Inventory {
  static final String PIECES = "/pieces/";
  static final String RETIRED = "/retired/";
  static final String DATA = "/data/";

  private final Records records;
  private final Storage storage;
  private final String path;
  private final Clock clock;

  /** Two runs may publish the same piece, each under a name of its own. */
  private final Map<String, List<String>> recordNames = new HashMap<>();

  private final Map<String, Optional<Piece>> pieces = new HashMap<>();

  Shelf(Records records, String path, Clock clock) {
    this.records = records;
    this.storage = records.storage();
    this.path = path;
    this.clock = clock;
    storage.list(path + PIECES).forEach(this::note);
  }

  @Override
  public Set<String> ids() {
    return Collections.unmodifiableSet(recordNames.keySet());
  }

  @Override
  public Optional<Piece> piece(String id) {
    List<String> names = recordNames.get(id);
    return names == null
        ? Optional.empty()
        : pieces.computeIfAbsent(
            id, unused -> records.read(path + PIECES + names.get(0), Piece.class));
  }

  public boolean isIntact(String id) {
    return piece(id)
        .filter(piece -> storage.isIntact(path + DATA + piece.folder(), piece.files()))
        .isPresent();
  }

  public Optional<Sizes> sizes() {
    return records.read(path + "/sizes.json", Sizes.class);
  }

  public void keep(Sizes sizes) {
    records.write(path + "/sizes.json", sizes);
  }

  /**
   * Writes the rows of pieces, which nothing reads until they are published.
   *
   * @param label the column that gives each row's position in the drafts, unless there is only one
   */
  public List<Piece> write(List<Piece.Draft> drafts, String query, String label) {
    String attempt = clock.instant().getEpochSecond() + "-" + UUID.randomUUID();
    boolean isLabelled = drafts.size() > 1;
    storage.writeRows(path + DATA + attempt, query, isLabelled ? label : null);
    List<Piece> written = new ArrayList<>();
    for (Piece.Draft draft : drafts) {
      String folder = isLabelled ? attempt + "/" + label + "=" + written.size() : attempt;
      written.add(
          new Piece(
              draft.id(),
              draft.kind(),
              draft.members(),
              folder,
              storage.dataFiles(path + DATA + folder)));
    }
    return written;
  }

  public void publish(Piece piece) {
    String name = piece.id() + "@" + attemptOf(piece.folder());
    records.write(path + PIECES + name, piece);
    note(name);
    pieces.put(piece.id(), Optional.of(piece));
  }

  /** Plans without a piece from here on, and leaves it where it is. */
  public void overlook(String id) {
    recordNames.remove(id);
    pieces.remove(id);
  }

  /** Unpublishes a piece. Its files stay for a while, since another run may be reading them. */
  public void retire(String id) {
    String prefix = path + RETIRED + clock.instant().getEpochSecond() + "-";
    for (String name : recordNames.getOrDefault(id, List.of())) {
      storage.move(path + PIECES + name, prefix + name);
    }
    overlook(id);
  }

  /** A piece's files, with values for the constant columns of a view. */
  public Storage.Slice slice(String id, List<@Nullable String> constants) {
    Piece piece = piece(id).orElseThrow();
    return new Storage.Slice(path + DATA + piece.folder(), piece.files(), constants);
  }

  String path() {
    return path;
  }

  static String attemptOf(String folder) {
    return folder.replaceFirst("/.*", "");
  }

  private void note(String recordName) {
    String id = recordName.replaceFirst("@.*", "");
    recordNames.computeIfAbsent(id, unused -> new ArrayList<>()).add(recordName);
  }
}
