package dev.windrow.report;

import com.fasterxml.jackson.databind.ObjectMapper;

/** JSON for people and scripts alike. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static String of(Object value) {
    return MAPPER.valueToTree(value).toPrettyString() + "\n";
  }
}
