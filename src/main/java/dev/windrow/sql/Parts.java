package dev.windrow.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the children of a node, some of which are optional. */
final class Parts<T extends Node> {
  private final List<T> parts = new ArrayList<>();

  Parts<T> and(@Nullable T part) {
    if (part != null) {
      parts.add(part);
    }
    return this;
  }

  Parts<T> and(List<? extends T> more) {
    parts.addAll(more);
    return this;
  }

  List<T> list() {
    return parts;
  }
}
