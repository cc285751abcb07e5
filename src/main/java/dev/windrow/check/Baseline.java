package dev.windrow.check;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.windrow.script.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Findings that a team has seen and does not want to hear of again. They are known by rule, file
 * and text, not by line, and files are named from the baseline's own folder.
 */
public final class Baseline {
  public static final Baseline NONE = new Baseline(Path.of(""), List.of());

  private static final int VERSION = 1;
  private static final String UNREADABLE = "unreadable";

  /** One accepted finding. */
  public record Entry(String file, String rule, String fingerprint) {}

  /** The content of the file. */
  public record Stored(int version, List<Entry> findings) {}

  private final Path folder;
  private final Map<Entry, Long> counts;

  private Baseline(Path folder, List<Entry> entries) {
    this.folder = folder;
    this.counts =
        entries.stream().collect(Collectors.groupingBy(entry -> entry, Collectors.counting()));
  }

  public static Baseline read(Path file) {
    if (!Files.exists(file)) {
      throw new UserError(file + ": no such baseline; create it with --write-baseline");
    }
    try {
      ObjectMapper json = new ObjectMapper();
      JsonNode stored = json.readTree(file.toFile());
      if (stored.path("version").asInt() != VERSION || !stored.path("findings").isArray()) {
        throw new UserError(
            file + ": not a baseline of version " + VERSION + "; renew it with --write-baseline");
      }
      return new Baseline(folderOf(file), json.treeToValue(stored, Stored.class).findings);
    } catch (IOException e) {
      throw new UserError(
          file
              + ": cannot read the baseline: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  /** Accepts all that a check found. */
  public static void write(CheckResult result, Path file) {
    Baseline empty = new Baseline(folderOf(file), List.of());
    List<Entry> entries =
        Stream.concat(
                result.problems().stream().map(empty::entry),
                result.unreadable().stream().map(empty::entry))
            .sorted(Comparator.comparing(Entry::toString))
            .toList();
    try {
      String text =
          new ObjectMapper()
              .writerWithDefaultPrettyPrinter()
              .writeValueAsString(new Stored(VERSION, entries));
      Files.writeString(file, text + "\n");
    } catch (IOException e) {
      throw new UserError(file + ": cannot write the baseline: " + e.getMessage());
    }
  }

  List<Problem> newProblems(List<Problem> problems) {
    return beyond(problems, this::entry);
  }

  List<Unreadable> newUnreadable(List<Unreadable> unreadable) {
    return beyond(unreadable, this::entry);
  }

  /** An entry excuses one finding, so a second copy of an accepted fault is new. */
  private <T> List<T> beyond(List<T> found, Function<T, Entry> entryOf) {
    if (counts.isEmpty()) {
      return found;
    }
    Map<Entry, Long> seen = new HashMap<>();
    List<T> fresh = new ArrayList<>();
    for (T each : found) {
      Entry entry = entryOf.apply(each);
      if (seen.merge(entry, 1L, Long::sum) > counts.getOrDefault(entry, 0L)) {
        fresh.add(each);
      }
    }
    return fresh;
  }

  private Entry entry(Problem problem) {
    return new Entry(relative(problem.location().file()), problem.rule(), problem.fingerprint());
  }

  private Entry entry(Unreadable unreadable) {
    return new Entry(relative(unreadable.file()), UNREADABLE, unreadable.reason());
  }

  private String relative(String file) {
    return folder.relativize(Input.identity(Path.of(file))).toString().replace('\\', '/');
  }

  private static Path folderOf(Path file) {
    return Input.identity(requireNonNull(file.toAbsolutePath().getParent()));
  }
}
