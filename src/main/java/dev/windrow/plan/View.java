package dev.windrow.plan;

import dev.windrow.catalog.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary view of pieces. Each piece gives its rows values for the constant columns. */
public record View(String name, List<Column> columns, List<Column> constants, List<Part> parts) {
  /** A piece, and its values for the constant columns. */
  public record Part(String piece, List<@Nullable String> constants) {
    static Part of(String piece, Object... constants) {
      List<@Nullable String> values = new ArrayList<>();
      Stream.of(constants).forEach(value -> values.add(String.valueOf(value)));
      return new Part(piece, values);
    }
  }
}
