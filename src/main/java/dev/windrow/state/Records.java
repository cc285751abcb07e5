package dev.windrow.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.windrow.engine.Storage;
import java.util.Optional;

/** Reads and writes the small JSON files of state. */
record Records(Storage storage) {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** A damaged record counts as a missing one: state is only a cache. */
  <T> Optional<T> read(String path, Class<T> type) {
    Optional<String> text = storage.read(path);
    try {
      return text.isEmpty()
          ? Optional.empty()
          : Optional.ofNullable(JSON.readValue(text.get(), type));
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }

  void write(String path, Object record) {
    storage.write(path, JSON.valueToTree(record).toString());
  }
}
