package dev.windrow.rules.joins;

import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The join hints that an engine reads and does not follow. */
final class IgnoredHints {
  private static final Pattern OPENING = Pattern.compile("/\\*\\+\\s*$");
  private static final Pattern CLOSING = Pattern.compile("\\s*\\*/ ?");

  private IgnoredHints() {}

  static Optional<String> why(Site site, Select.Hint hint) {
    if (isForAnotherEngine(site, hint)) {
      return Optional.of(
          "%s ignores the %s hint, and chooses by the sizes of the tables"
              .formatted(
                  site.dialect().isSpark() ? "Spark" : "Hive",
                  hint.name().toUpperCase(Locale.ROOT)));
    }
    boolean canBeTraced =
        site.dialect().isSpark()
            && Broadcasts.HINTS.contains(hint.name())
            && !site.hasVariables(hint.span())
            && site.block().leaves().stream().allMatch(leaf -> hasKnownName(site, leaf))
            && site.filters().stream()
                .flatMap(test -> test.walk(Expr.Subquery.class))
                .findAny()
                .isEmpty();
    return canBeTraced
        ? hint.arguments().stream()
            .flatMap(name -> whyNotBroadcast(site, name).stream())
            .findFirst()
        : Optional.empty();
  }

  /** A hint with a wrong name is left for the user, who may want it mended and not removed. */
  static Optional<Fix> removal(Site site, Select.Hint hint) {
    String sql = site.context().sql();
    Matcher opening =
        OPENING.matcher(sql).region(site.select().span().start(), hint.span().start());
    Matcher closing = CLOSING.matcher(sql).region(hint.span().end(), sql.length());
    if (!isForAnotherEngine(site, hint) || !opening.find() || !closing.lookingAt()) {
      return Optional.empty();
    }
    Snippet gap = Snippet.text(Character.isWhitespace(sql.charAt(opening.start() - 1)) ? "" : " ");
    return Optional.of(
        new FixBuilder(site).replace(new Span(opening.start(), closing.end()), gap).build());
  }

  private static boolean isForAnotherEngine(Site site, Select.Hint hint) {
    if (site.dialect().isSpark()) {
      return hint.name().equals("streamtable");
    }
    Script script = new Script(site.context());
    boolean honoured =
        script.runsOnMapReduce()
            && script.setting("hive.ignore.mapjoin.hint").equals(Optional.of("false"));
    // A BROADCAST hint is left alone: the same file may well run on Spark too.
    return hint.name().equals("mapjoin") && !honoured;
  }

  private static boolean hasKnownName(Site site, Relation leaf) {
    return leaf instanceof Relation.Table table
        ? table.alias() != null || !site.hasVariables(table.nameSpan())
        : leaf instanceof Relation.Derived;
  }

  private static Optional<String> whyNotBroadcast(Site site, String name) {
    Optional<String> qualifier = Optional.of(name.substring(name.lastIndexOf('.') + 1));
    if (site.block().leaves().stream().noneMatch(leaf -> leaf.qualifier().equals(qualifier))) {
      return Optional.of(
          "Spark ignores this hint: nothing in this FROM clause goes by the name " + name);
    }
    return site.joins().stream()
        .filter(join -> !KeyPair.of(site, join).isEmpty())
        .flatMap(
            join ->
                Stream.of(join.left(), join.right())
                    .filter(side -> !Broadcasts.copyableSides(join).contains(side)))
        .filter(side -> side.qualifier().equals(qualifier))
        .findFirst()
        .map(
            side ->
                "Spark ignores this hint: the join keeps the unmatched rows of "
                    + name
                    + ", so it cannot be broadcast");
  }
}
