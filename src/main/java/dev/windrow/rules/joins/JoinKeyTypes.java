package dev.windrow.rules.joins;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.rules.Types;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Joins of text to numbers, which the engine compares as numbers. */
public final class JoinKeyTypes implements BlockRule {
  /** Below a long rescan: most such joins have only keys that compare alike either way. */
  private static final double RISK = 3;

  @Override
  public String name() {
    return "join-key-types";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public Stream<Finding> check(Site site) {
    List<Expr> tests =
        Stream.concat(
                site.joins().stream().flatMap(join -> KeyPair.tests(join).stream()),
                site.filters().stream())
            .toList();
    Stream<Finding> equalities =
        KeyPair.among(site, tests).stream()
            .flatMap(pair -> Stream.of(pair, pair.flipped()))
            .flatMap(pair -> check(site, pair).stream());
    return Stream.concat(
        equalities,
        site.joins().stream()
            .flatMap(
                join ->
                    join.using().stream().flatMap(name -> checkUsing(site, join, name).stream())));
  }

  private Optional<Finding> check(Site site, KeyPair pair) {
    Expr.Column number = pair.left().column();
    Expr.Column text = pair.right().column();
    Optional<String> type = Types.of(site, number).filter(Types::isNumber);
    if (type.isEmpty() || Types.of(site, text).filter(Types::isText).isEmpty()) {
      return Optional.empty();
    }
    Fix cast =
        new FixBuilder(site)
            .unsafe()
            .replace(number.span(), Snippet.fill("CAST({} AS STRING)", Snippet.copy(number)))
            .build();
    String message =
        "%s is %s and %s is text: %s"
            .formatted(site.quote(number), type.get(), site.quote(text), effect(site));
    return Optional.of(Finding.of(this, pair.test().span(), message, RISK).with(cast));
  }

  private Optional<Finding> checkUsing(Site site, Relation.Join join, String name) {
    List<String> types =
        Stream.of(join.left(), join.right())
            .flatMap(side -> Types.of(site, side, name).stream())
            .toList();
    return types.stream().anyMatch(Types::isNumber) && types.stream().anyMatch(Types::isText)
        ? Optional.of(
            Finding.of(
                this,
                join.right().span(),
                name
                    + " is "
                    + String.join(" on one side and ", types)
                    + " on the other: "
                    + effect(site),
                RISK))
        : Optional.empty();
  }

  private static String effect(Site site) {
    return switch (site.dialect()) {
      case SPARK3 ->
          "'007' and '7.9' can both match 7, and text that is no number becomes a NULL key";
      case SPARK4 -> "'007' matches 7, and text that is no number fails the job";
      case HIVE2, HIVE3, HIVE4 ->
          "they are compared as DOUBLE, so '007' matches 7 and ids above 2^53 collide";
    };
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A join of a text column to a numeric one.",
        """
        The engine turns the text into a number. Different keys then match, and all text that is no number
        becomes NULL, which piles up in one task of an outer join. The rule needs both types from DDL, and
        follows columns through subqueries and CTEs. It is quiet for numbers of different widths.
        """,
        "SELECT o.paid FROM users u JOIN orders o ON u.id = o.buyer",
        "SELECT o.paid FROM users u JOIN orders o ON CAST(u.id AS STRING) = o.buyer",
        "Unsafe, since the rows change: it compares as text, so `'007'` no longer matches 7.",
        """
        It guards results and claims no gain. Spark 4.3.0 with ANSI mode off compared BIGINT and STRING as
        BIGINT, and 7 matched `'007'` and `'7.9'`. Hive 4.0.1 compared them as DOUBLE: 7 matched `'007'`, and
        ids above 2^53 collided.
        """);
  }
}
