package dev.windrow.rules.joins;

import static java.util.Objects.requireNonNull;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.rules.Types;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Moves the largest table of an inner join to the end, where Hive streams it. */
public final class JoinOrder implements BlockRule {
  private static final int MUCH_LARGER = 4;

  @Override
  public String name() {
    return "join-order";
  }

  @Override
  public Set<Dialect> dialects() {
    return Set.of(Dialect.HIVE2);
  }

  @Override
  public Stream<Finding> check(Site site) {
    boolean applies =
        site.joins().stream().allMatch(join -> join.type() == Relation.Join.Type.INNER)
            && site.block().leaves().stream()
                .allMatch(leaf -> site.statistics(leaf).bytes().isPresent())
            && site.select().hints().stream().noneMatch(hint -> hint.name().equals("streamtable"));
    return applies ? JoinChain.of(site).flatMap(this::check).stream() : Stream.empty();
  }

  private Optional<Finding> check(JoinChain chain) {
    Site site = chain.site();
    ToLongFunction<Relation> size = table -> site.statistics(table).bytes().orElseThrow();
    Relation largest = Collections.max(chain.tables(), Comparator.comparingLong(size));
    Relation last = chain.tables().get(chain.tables().size() - 1);
    List<Relation> others =
        chain.tables().stream().filter(table -> !table.equals(largest)).toList();
    if (size.applyAsLong(largest) < MUCH_LARGER * size.applyAsLong(last)
        || others.stream().allMatch(table -> Broadcasts.isKnownToBroadcast(site, table))
        || !new Script(site.context()).runsOnMapReduce()) {
      return Optional.empty();
    }
    String message =
        "%s is %d times the size of %s, but Hive buffers its rows and streams only the last table"
            .formatted(
                site.label(largest),
                size.applyAsLong(largest) / size.applyAsLong(last),
                site.label(last));
    return reorder(chain, Stream.concat(others.stream(), Stream.of(largest)).toList())
        .map(fix -> Finding.of(this, largest.span(), message, 0.3).with(fix));
  }

  /** Each test goes to the first join that has its tables. Empty if a join would have no key. */
  private static Optional<Fix> reorder(JoinChain chain, List<Relation> order) {
    FixBuilder fix = chain.newFix();
    List<Expr> tests =
        chain.joins().stream().flatMap(join -> KeyPair.tests(join).stream()).toList();
    fix.replace(chain.tables().get(0).span(), Snippet.copy(order.get(0)));
    for (int i = 1; i < order.size(); i++) {
      int position = i;
      List<Expr> own =
          tests.stream()
              .filter(test -> Math.max(1, chain.lastRead(test, order)) == position)
              .toList();
      List<Snippet> on = new ArrayList<>(own.stream().map(FixBuilder::conjunct).toList());
      if (KeyPair.among(chain.site(), own).isEmpty()) {
        List<Snippet> implied = impliedKeys(chain.site(), tests, order.subList(0, i), order.get(i));
        if (implied.isEmpty()) {
          return Optional.empty();
        }
        on.addAll(0, implied);
      }
      fix.replace(chain.tables().get(i).span(), Snippet.copy(order.get(i)));
      fix.replace(requireNonNull(chain.joins().get(i - 1).on()).span(), Snippet.join(" AND ", on));
    }
    return Optional.of(fix.build());
  }

  /** {@code b.k = c.k}, from {@code a.k = b.k} and {@code a.k = c.k} where all have one type. */
  private static List<Snippet> impliedKeys(
      Site site, List<Expr> tests, List<Relation> joined, Relation next) {
    List<KeyPair> pairs =
        KeyPair.among(site, tests).stream()
            .filter(
                pair ->
                    Types.of(site, pair.left().column())
                        .filter(
                            type -> Types.of(site, pair.right().column()).equals(Optional.of(type)))
                        .isPresent())
            .flatMap(pair -> Stream.of(pair, pair.flipped()))
            .toList();
    List<Snippet> implied = new ArrayList<>();
    for (KeyPair toNext :
        pairs.stream().filter(pair -> pair.right().owner().equals(next)).toList()) {
      pairs.stream()
          .filter(
              pair -> pair.left().isSameAs(toNext.left()) && joined.contains(pair.right().owner()))
          .findFirst()
          .ifPresent(
              pair ->
                  implied.add(
                      Snippet.fill(
                          "{} = {}",
                          Snippet.copy(pair.right().column()),
                          Snippet.copy(toNext.right().column()))));
    }
    return implied;
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "An inner join whose largest table is not the last.",
        """
        A reduce-side join on MapReduce holds each key's rows in memory for every table but the last. The
        rule needs the `totalSize` of all tables, and fires when one is four times the size of the last. It is
        quiet if the others are small enough for a map join, under a `STREAMTABLE` hint, and where the new
        order would leave a join without a key.
        """,
        "SELECT * FROM clicks c JOIN users u ON c.user_id = u.id",
        "SELECT c.*, u.* FROM users u JOIN clicks c ON c.user_id = u.id",
        "Safe. `*` is spelled out, so that the columns keep their order.",
        """
        Not timed on Hive. In the source of 2.3.10, `JoinOperator` emits rows as they come only for its last
        input, and `CalcitePlanner` gives up its own join order where column statistics are missing. Later
        versions are taken to run on Tez with a cost-based order. Spark chooses the side to buffer or
        broadcast from sizes or hints, so the rule does not fire there.
        """);
  }
}
