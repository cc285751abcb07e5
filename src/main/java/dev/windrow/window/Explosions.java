package dev.windrow.window;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Catalog;
import java.util.List;
import java.util.stream.Stream;

/** Lateral views over constants, and the columns that they make. */
public record Explosions(List<String> views, List<String> columns) {
  /** The FROM clause in which to evaluate expressions over the partitions and these columns. */
  String from() {
    return Stream.concat(Stream.of(" FROM " + Catalog.INPUT), views.stream()).collect(joining(" "));
  }
}
