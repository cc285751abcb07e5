package dev.windrow.rules.joins;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Site;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Joins whose sides no test connects, neither directly nor through other tables. */
public final class CartesianJoin implements BlockRule {
  private static final long MANY_ROWS = 10_000;

  @Override
  public String name() {
    return "cartesian-join";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public Stream<Finding> check(Site site) {
    if (site.joins().isEmpty()) {
      return Stream.empty();
    }
    List<Set<Span>> links = links(site);
    return site.joins().stream()
        .filter(
            join ->
                !isConnected(join, links)
                    && isLarge(site, join, join.left())
                    && isLarge(site, join, join.right()))
        .map(
            join ->
                Finding.of(
                    this,
                    join.right().span(),
                    "no condition connects "
                        + site.label(join.right())
                        + " to the tables before it, so every row is paired with every row; add one, or write CROSS JOIN",
                    5));
  }

  /** For each test, the leaves that it may read. */
  private static List<Set<Span>> links(Site site) {
    List<Set<Span>> links = new ArrayList<>();
    Set<Span> all = spans(site.block().leaves());
    for (Relation.Join join : site.joins()) {
      Set<Span> joined = spans(join.leaves());
      KeyPair.tests(join).forEach(test -> links.add(mayRead(site, test, joined)));
      if (!join.using().isEmpty()) {
        links.add(joined);
      }
    }
    site.filters().forEach(test -> links.add(mayRead(site, test, all)));
    return links;
  }

  /** A variable may be a whole condition. One column alone reads one table, whichever it is. */
  private static Set<Span> mayRead(Site site, Expr test, Set<Span> visible) {
    List<Optional<Relation>> owners = test.walk(Expr.Column.class).map(site::owner).toList();
    if ((owners.size() > 1 && owners.contains(Optional.empty()))
        || (test.operands().isEmpty() && site.hasVariables(test.span()))) {
      return visible;
    }
    return spans(owners.stream().flatMap(Optional::stream).toList());
  }

  private static boolean isConnected(Relation.Join join, List<Set<Span>> links) {
    Set<Span> reached = new HashSet<>(spans(join.right().leaves()));
    boolean grew = true;
    while (grew) {
      grew =
          reached.addAll(
              links.stream()
                  .filter(link -> !Collections.disjoint(link, reached))
                  .flatMap(Set::stream)
                  .toList());
    }
    return !Collections.disjoint(reached, spans(join.left().leaves()));
  }

  /** A product that is spelled out counts only where statistics show its size. */
  private static boolean isLarge(Site site, Relation.Join join, Relation side) {
    boolean meant =
        JoinChain.keywords(site, join).contains("cross")
            || (join.on() != null && Site.isConstant(join.on()));
    return side.leaves().stream()
        .anyMatch(
            leaf -> {
              OptionalLong rows = site.statistics(leaf).rows();
              return rows.isPresent()
                  ? rows.getAsLong() >= MANY_ROWS
                  : !meant && !FewRows.isLikely(site.context(), site.block().scope(), leaf);
            });
  }

  private static Set<Span> spans(List<Relation> leaves) {
    return leaves.stream().map(Relation::span).collect(toSet());
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "A join with no condition between its sides.",
        """
        Every row is paired with every row, most often because a condition was forgotten or names one table
        twice. Conditions in WHERE count. The rule is quiet where a side has few rows, such as a total, a
        LIMIT or a list of constants. `CROSS JOIN` and `ON 1 = 1` are taken as meant, unless statistics give
        both sides 10,000 rows or more.
        """,
        "SELECT o.paid, u.city FROM orders o JOIN users u ON o.buyer = o.buyer",
        "SELECT o.paid, u.city FROM orders o JOIN users u ON o.buyer = u.id",
        "None: only the author knows the condition.",
        """
        It rests on the size of the result, which is the product of the sizes of the sides on every engine.
        `hive.strict.checks.cartesian.product` is on in Hive 2.3.10, and off in 3.1.3 and 4.0.1.
        """);
  }
}
