package dev.windrow.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A dotted name, such as that of a table, in lower case and without quotes. */
public record Name(List<String> parts) {
  public static Name of(String... parts) {
    return new Name(List.of(parts));
  }

  public String last() {
    return parts.get(parts.size() - 1);
  }

  public String sql() {
    return parts.stream().map(SqlText::name).collect(joining("."));
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
