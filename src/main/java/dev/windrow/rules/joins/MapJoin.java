package dev.windrow.rules.joins;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.sql.Relation;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Broadcasts that do not happen: for want of a hint, or in spite of one. */
public final class MapJoin implements BlockRule {
  private static final long SMALL_BYTES = 64L << 20;
  private static final int MUCH_LARGER = 10;

  @Override
  public String name() {
    return "map-join";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public Stream<Finding> check(Site site) {
    Stream<Finding> ignored =
        site.select().hints().stream()
            .flatMap(
                hint ->
                    IgnoredHints.why(site, hint).stream()
                        .map(
                            why ->
                                Finding.of(this, hint.span(), why, 0.1)
                                    .with(IgnoredHints.removal(site, hint))));
    return Stream.concat(
        ignored,
        site.joins().stream()
            .flatMap(join -> smallSide(site, join).stream())
            .map(table -> shuffled(site, table)));
  }

  private static Optional<Relation> smallSide(Site site, Relation.Join join) {
    long largest =
        join.leaves().stream()
            .mapToLong(leaf -> site.statistics(leaf).bytes().orElse(0))
            .max()
            .orElse(0);
    List<Relation> sides = Broadcasts.copyableSides(join);
    if (largest == 0
        || hasStrategy(site)
        || sides.stream().anyMatch(side -> Broadcasts.isKnownToBroadcast(site, side))) {
      return Optional.empty();
    }
    return sides.stream()
        .filter(
            side ->
                site.statistics(side).bytes().stream()
                    .anyMatch(bytes -> bytes <= Math.min(SMALL_BYTES, largest / MUCH_LARGER)))
        .findFirst();
  }

  /** Whether the user has asked for a shuffle. */
  private static boolean hasStrategy(Site site) {
    return site.select().hints().stream()
        .anyMatch(hint -> hint.name().contains("merge") || hint.name().contains("shuffle"));
  }

  private Finding shuffled(Site site, Relation table) {
    long megabytes = (site.statistics(table).bytes().orElseThrow() >> 20) + 1;
    String waste =
        "%s is under %d MB, yet both sides of its join are shuffled; "
            .formatted(site.label(table), megabytes);
    if (!site.dialect().isSpark()) {
      String setting =
          Broadcasts.limit(site) < 0
              ? "turn hive.auto.convert.join on"
              : "raise hive.auto.convert.join.noconditionaltask.size";
      return Finding.of(this, table.span(), waste + setting, 1);
    }
    Snippet hint = Snippet.fill(" /*+ BROADCAST({}) */", site.lastName(table.span()));
    int keyword = site.select().span().start();
    boolean startsWithSelect =
        site.context().sql().regionMatches(true, keyword, "select", 0, "select".length());
    return Finding.of(this, table.span(), waste + "broadcast it", 1)
        .with(
            Optional.of(new FixBuilder(site).insert(keyword + "select".length(), hint).build())
                .filter(fix -> startsWithSelect));
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A small table that is shuffled, or a join hint that the engine ignores.",
        """
        Copying a small table to every task spares the large one its shuffle. From `totalSize`, the rule finds
        tables of up to 64 MB that are over the engine's own limit, after the script's SET statements, and at
        most a tenth of the other side.

        It needs no statistics to find hints that do nothing: `MAPJOIN` on Hive, `STREAMTABLE`
        on Spark, and on Spark a broadcast of a name that the block does not have, or of a preserved side.
        """,
        "SELECT c.page, s.brand FROM clicks c JOIN skus s ON c.sku_id = s.id",
        "SELECT /*+ BROADCAST(s) */ c.page, s.brand FROM clicks c JOIN skus s ON c.sku_id = s.id",
        """
        Safe. It adds a hint on Spark, or removes one that the engine never honours. For a small table on Hive
        the message names the setting to change.
        """,
        """
        On Spark, broadcasting a table of 100,000 rows gained 3.7x to 7.0x in the benchmark, with automatic broadcasts
        off. The plans of 4.3.0 have no broadcast for a hint that names a preserved side, or a table that has
        an alias.
        Not timed on Hive. `hive.ignore.mapjoin.hint` is on in 2.3.10, 3.1.3 and 4.0.1, and the
        `SemanticAnalyzer` of 2.3.10 ignores the hint on Tez whatever that says. Hive converts joins itself, up
        to 25 MB on MapReduce.
        """);
  }
}
