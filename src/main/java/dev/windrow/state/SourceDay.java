package dev.windrow.state;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.engine.Sources;
import dev.windrow.window.Day;
import dev.windrow.window.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A day of a window, as its files are now.
 *
 * @param id of the piece that holds its partials: the day, a dot, and a hash of its fingerprints
 */
public record SourceDay(Day day, String id, long bytes) {
  /** Lists the files of the days. A partition that has gone counts as changed. */
  public static List<SourceDay> of(List<Day> days, CatalogEntry.Table table, Sources sources) {
    Map<List<@Nullable String>, Sources.Fingerprint> fingerprints =
        sources.fingerprints(
            table, days.stream().flatMap(day -> day.partitions().stream()).toList());
    List<SourceDay> listed = new ArrayList<>();
    for (Day day : days) {
      List<String> contents = new ArrayList<>();
      long bytes = 0;
      for (List<@Nullable String> partition : day.partitions()) {
        Sources.Fingerprint found = fingerprints.get(partition);
        contents.add(partition + (found == null ? UUID.randomUUID().toString() : found.hash()));
        bytes += found == null ? 0 : found.bytes();
      }
      contents.sort(Comparator.naturalOrder());
      String name = day.date() != null ? day.date().toString() : "x" + Names.hash(day.label());
      listed.add(new SourceDay(day, name + "." + Names.hash(contents.toString()), bytes));
    }
    return listed;
  }

  /** The part of a day's id that stays the same when its files change. */
  public static String nameOf(String id) {
    return id.substring(0, id.indexOf('.'));
  }

  public String name() {
    return nameOf(id);
  }
}
