package dev.windrow.rules.joins;

import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Repeatable;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import dev.windrow.sql.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A FROM clause of the form {@code a JOIN b ON ... JOIN c ON ...}, whose joins can be moved. */
record JoinChain(Site site, List<Relation> tables, List<Relation.Join> joins) {
  /**
   * Empty unless every column in an ON clause names its table: a bare name may become ambiguous
   * when its join has moved.
   */
  static Optional<JoinChain> of(Site site) {
    List<Relation.Join> joins = site.joins();
    boolean movable =
        !joins.isEmpty()
            && joins.stream().allMatch(join -> isMovable(site, join))
            && site.block().leaves().stream()
                    .flatMap(leaf -> leaf.qualifier().stream())
                    .distinct()
                    .count()
                == joins.size() + 1
            && bareStars(site)
                .noneMatch(star -> star.hasExceptions() || !site.select().lateralViews().isEmpty())
            && site.canBeRebuilt();
    return movable
        ? Optional.of(new JoinChain(site, site.block().leaves(), joins))
        : Optional.empty();
  }

  /** A join's own text, from the end of the one before it. */
  static Span clause(Relation.Join join) {
    return new Span(join.left().span().end(), join.span().end());
  }

  /** What stands between the sides of a join, in lower case. */
  static String keywords(Site site, Relation.Join join) {
    return SqlText.normalize(
        site.context().sql().substring(clause(join).start(), join.right().span().start()));
  }

  /** The position of the last table that an expression reads, in some order of the tables. */
  int lastRead(Expr expression, List<Relation> order) {
    return Site.columns(expression)
        .mapToInt(column -> order.indexOf(site.owner(column).orElseThrow()))
        .max()
        .orElse(0);
  }

  /** A fix in which {@code *} is spelled out, so that the columns keep their order. */
  FixBuilder newFix() {
    FixBuilder fix = new FixBuilder(site);
    Snippet all =
        Snippet.join(
            ", ", tables.stream().map(table -> site.lastName(table.span()).then(".*")).toList());
    bareStars(site).forEach(star -> fix.replace(star.span(), all));
    return fix;
  }

  private static Stream<Expr.Star> bareStars(Site site) {
    return site.stars().filter(star -> star.qualifier().isEmpty());
  }

  private static boolean isMovable(Site site, Relation.Join join) {
    Expr on = join.on();
    String keywords = keywords(site, join);
    return on != null
        && (join.type() == Relation.Join.Type.INNER || join.type() == Relation.Join.Type.LEFT)
        && !keywords.contains("(")
        && !keywords.contains(")")
        && Repeatable.is(on)
        && on.walk(Expr.Subquery.class).findAny().isEmpty()
        && Site.columns(on)
            .allMatch(column -> column.parts().size() > 1 && site.owner(column).isPresent());
  }
}
