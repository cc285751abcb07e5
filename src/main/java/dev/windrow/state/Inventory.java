package dev.windrow.state;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The pieces that exist under one key. */
public interface Inventory {
  Set<String> ids();

  /** Nothing if it is not there, or its record cannot be read. */
  Optional<Piece> piece(String id);

  default boolean has(String id) {
    return ids().contains(id);
  }

  default List<Piece> ofKind(String kind) {
    return List.copyOf(ids()).stream()
        .filter(id -> id.startsWith(kind + "."))
        .flatMap(id -> piece(id).stream())
        .toList();
  }
}
