package dev.windrow.rules.aggregates;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Scope;
import dev.windrow.rules.Repeatable;
import dev.windrow.rules.Site;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Node;
import dev.windrow.sql.Select;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A block that groups its source by plain columns, and could be one set of GROUPING SETS.
 *
 * @param source equal for blocks with the same FROM and WHERE
 * @param keys by name; none for a total
 */
record Grouping(Site site, String source, Map<String, Expr.Column> keys) {
  static Optional<Grouping> of(Site site) {
    Select select = site.select();
    Span from = select.fromSpan();
    if (from == null
        || !site.block().aggregates()
        || GroupKeys.hasSets(site)
        || !isRepeatable(site)) {
      return Optional.empty();
    }
    Map<String, Expr.Column> keys = new LinkedHashMap<>();
    for (Expr written : GroupKeys.written(site)) {
      if (!(written instanceof Expr.Column column)
          || !GroupKeys.meaning(site, column).equals(Optional.of(column))
          || keys.put(Site.name(column), column) != null) {
        return Optional.empty();
      }
    }
    String where = site.filters().stream().map(site::fingerprint).sorted().collect(joining("\n"));
    return Optional.of(
        new Grouping(site, site.context().statement().fingerprint(from) + "\n" + where, keys));
  }

  /** The keys of all these blocks, each once, as the first to use it spells it. */
  static Map<String, Expr.Column> allKeys(List<Grouping> groupings) {
    Map<String, Expr.Column> all = new LinkedHashMap<>();
    groupings.forEach(grouping -> grouping.keys.forEach(all::putIfAbsent));
    return all;
  }

  /** Whether the blocks read the same rows, by different sets of keys, in one aggregation. */
  static boolean canShareScan(List<Grouping> groupings) {
    Map<String, Expr.Column> keys = allKeys(groupings);
    // A repeated set doubles Hive's counts, and Hive refuses to aggregate a key of a grouping set.
    return groupings.stream().map(Grouping::source).distinct().count() == 1
        && groupings.stream().map(grouping -> grouping.keys.keySet()).distinct().count()
            == groupings.size()
        && groupings.stream()
            .flatMap(grouping -> grouping.keys.values().stream())
            .allMatch(key -> key.parts().equals(requireNonNull(keys.get(Site.name(key))).parts()))
        && groupings.stream()
            .flatMap(grouping -> Distincts.aggregates(grouping.site))
            .flatMap(Site::columns)
            .noneMatch(column -> keys.containsKey(Site.name(column)));
  }

  /** The shortest clause that gives exactly these blocks' sets. */
  static String clauseFor(List<Grouping> groupings) {
    int keys = allKeys(groupings).size();
    List<Set<String>> sets =
        groupings.stream()
            .map(grouping -> grouping.keys.keySet())
            .sorted(Comparator.comparingInt(Set::size))
            .toList();
    boolean isChain =
        IntStream.range(1, sets.size()).allMatch(i -> sets.get(i).containsAll(sets.get(i - 1)));
    if (isChain && sets.size() == keys + 1) {
      return "ROLLUP";
    }
    return sets.size() == Math.pow(2, keys) ? "CUBE" : "GROUPING SETS";
  }

  /** Whether reading the source twice gives the same rows twice. */
  private static boolean isRepeatable(Site site) {
    return Stream.<Node>concat(
            Stream.of(site.select()),
            site.block().scope().definitions().stream().map(Scope.Definition::cte))
        .allMatch(Repeatable::is);
  }
}
