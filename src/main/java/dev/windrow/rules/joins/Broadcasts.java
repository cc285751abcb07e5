package dev.windrow.rules.joins;

import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.sql.Relation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which tables an engine copies to every task of a join, so that nothing is shuffled. */
final class Broadcasts {
  static final Set<String> HINTS = Set.of("broadcast", "broadcastjoin", "mapjoin");

  private static final long SPARK_LIMIT = 10L << 20;
  private static final long HIVE_LIMIT = 25_000_000;
  private static final Pattern SIZE = Pattern.compile("(-?\\d{1,12})\\s*([kmg]?)b?");

  private Broadcasts() {}

  /** The size in bytes up to which the engine does so unasked, after the script's settings. */
  static long limit(Site site) {
    Script script = new Script(site.context());
    if (site.dialect().isSpark()) {
      return script
          .setting("spark.sql.autoBroadcastJoinThreshold")
          .flatMap(Broadcasts::bytes)
          .orElse(SPARK_LIMIT);
    } else if (script.setting("hive.auto.convert.join").equals(Optional.of("false"))) {
      return -1;
    }
    return Stream.of(
            "hive.mapjoin.smalltable.filesize", "hive.auto.convert.join.noconditionaltask.size")
        .flatMap(key -> script.setting(key).flatMap(Broadcasts::bytes).stream())
        .reduce(HIVE_LIMIT, Math::max);
  }

  static boolean isKnownToBroadcast(Site site, Relation relation) {
    return isHinted(site, relation)
        || site.statistics(relation).bytes().stream().anyMatch(bytes -> bytes <= limit(site));
  }

  static boolean isKnownToShuffle(Site site, Relation relation) {
    return site.statistics(relation).bytes().isPresent() && !isKnownToBroadcast(site, relation);
  }

  /**
   * The sides that can be copied: a preserved side cannot, as no task would know a row unmatched.
   */
  static List<Relation> copyableSides(Relation.Join join) {
    return switch (join.type()) {
      case INNER, CROSS -> List.of(join.left(), join.right());
      case LEFT, SEMI, ANTI -> List.of(join.right());
      case RIGHT -> List.of(join.left());
      case FULL -> List.of();
    };
  }

  private static boolean isHinted(Site site, Relation relation) {
    return site.dialect().isSpark()
        && site.select().hints().stream()
            .filter(hint -> HINTS.contains(hint.name()))
            .anyMatch(hint -> relation.qualifier().filter(hint.arguments()::contains).isPresent());
  }

  private static Optional<Long> bytes(String setting) {
    Matcher size = SIZE.matcher(setting);
    if (!size.matches()) {
      return Optional.empty();
    }
    int unit = size.group(2).isEmpty() ? 0 : "kmg".indexOf(size.group(2)) + 1;
    return Optional.of(Long.parseLong(size.group(1)) << (10 * unit));
  }
}
