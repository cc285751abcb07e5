package dev.windrow.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.windrow.script.SourceFile;
import dev.windrow.script.UserError;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Reads {@code windrow.toml}. Each key is a long option. A key at the top serves every command that
 * has the option, and one under {@code [command]} serves that command.
 */
final class ConfigFile {
  static final String NAME = "windrow.toml";

  private ConfigFile() {}

  /** Puts the file's options first, so that those on the command line win. */
  static String[] addTo(String[] arguments, Path file, CommandLine root) {
    Map<String, CommandLine> commands = root.getSubcommands();
    if (arguments.length == 0 || !commands.containsKey(arguments[0]) || !Files.exists(file)) {
      return arguments;
    }
    CommandLine command = requireNonNull(commands.get(arguments[0]));
    JsonNode config = read(file);
    List<String> all = new ArrayList<>(List.of(arguments[0]));
    for (Map.Entry<String, JsonNode> entry : config.properties()) {
      if (has(command, entry.getKey())) {
        add(all, entry);
      } else if (!commands.containsKey(entry.getKey())
          && commands.values().stream().noneMatch(other -> has(other, entry.getKey()))) {
        throw new UserError(file + ": there is no option --" + entry.getKey());
      }
    }
    for (Map.Entry<String, JsonNode> entry : config.path(arguments[0]).properties()) {
      if (!has(command, entry.getKey())) {
        throw new UserError(file + ": " + arguments[0] + " has no option --" + entry.getKey());
      }
      add(all, entry);
    }
    all.addAll(List.of(arguments).subList(1, arguments.length));
    return all.toArray(String[]::new);
  }

  private static boolean has(CommandLine command, String option) {
    return command.getCommandSpec().optionsMap().containsKey("--" + option);
  }

  private static void add(List<String> arguments, Map.Entry<String, JsonNode> option) {
    values("", option.getValue())
        .forEach(value -> arguments.add("--" + option.getKey() + "=" + value));
  }

  /** A table gives NAME=VALUE pairs. TOML reads a dotted name, such as a setting's, as tables. */
  private static Stream<String> values(String name, JsonNode value) {
    if (value.isObject()) {
      return value.properties().stream()
          .flatMap(
              entry ->
                  values(
                      name.isEmpty() ? entry.getKey() : name + "." + entry.getKey(),
                      entry.getValue()));
    } else if (value.isArray()) {
      return value.valueStream().flatMap(element -> values(name, element));
    }
    return Stream.of(name.isEmpty() ? value.asText() : name + "=" + value.asText());
  }

  private static JsonNode read(Path file) {
    try {
      return new TomlMapper()
          .readTree(SourceFile.read(file, StandardCharsets.UTF_8).text().replace("\uFEFF", ""));
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new UserError(file + line + ": " + e.getOriginalMessage());
    }
  }
}
