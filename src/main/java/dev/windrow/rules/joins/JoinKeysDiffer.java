package dev.windrow.rules.joins;

import static java.util.Objects.requireNonNull;

import dev.windrow.catalog.Dialect;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Relation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Moves a join up to an earlier one on the same key, past joins on other keys. */
public final class JoinKeysDiffer implements BlockRule {
  @Override
  public String name() {
    return "join-keys-differ";
  }

  @Override
  public Set<Dialect> dialects() {
    return Set.of(Dialect.HIVE2, Dialect.HIVE3, Dialect.SPARK3, Dialect.SPARK4);
  }

  @Override
  public Stream<Finding> check(Site site) {
    return site.joins().size() < 3
        ? Stream.empty()
        : JoinChain.of(site).flatMap(this::check).stream();
  }

  private Optional<Finding> check(JoinChain chain) {
    Site site = chain.site();
    List<Relation.Join> joins = chain.joins();
    for (int late = 2; late < joins.size(); late++) {
      Relation.Join join = joins.get(late);
      int early = late - 1;
      while (early >= 0 && !shareKey(site, joins.get(early), join)) {
        early--;
      }
      if (early >= 0
          && early < late - 1
          && readsOnlyUpTo(chain, join, early + 1)
          && !shareKey(site, joins.get(early), joins.get(early + 1))
          && isShuffled(site, joins.get(early))
          && isShuffled(site, join)
          && joins.subList(early + 1, late).stream()
              .anyMatch(between -> isShuffled(site, between))) {
        return Optional.of(finding(chain, joins.get(early), join));
      }
    }
    return Optional.empty();
  }

  private Finding finding(JoinChain chain, Relation.Join early, Relation.Join late) {
    Site site = chain.site();
    Span clause = JoinChain.clause(late);
    String message =
        "%s is joined on the same key as %s, but after a join on another key; side by side they share one shuffle"
            .formatted(site.label(late.right()), site.label(early.right()));
    return Finding.of(this, late.right().span(), message, 0.5)
        .with(
            chain.newFix().insert(early.span().end(), Snippet.copy(clause)).delete(clause).build());
  }

  /** After an inner join either side's column is the key; after an outer one only the left's. */
  private static boolean shareKey(Site site, Relation.Join early, Relation.Join late) {
    List<KeyPair> first = KeyPair.of(site, early);
    List<KeyPair> second = KeyPair.of(site, late);
    return !first.isEmpty()
        && first.size() == second.size()
        && first.stream()
            .allMatch(
                known ->
                    second.stream()
                        .map(KeyPair::left)
                        .anyMatch(
                            key ->
                                key.isSameAs(known.left())
                                    || (early.type() == Relation.Join.Type.INNER
                                        && key.isSameAs(known.right()))));
  }

  private static boolean readsOnlyUpTo(JoinChain chain, Relation.Join join, int table) {
    return Site.columns(requireNonNull(join.on()))
        .allMatch(
            column ->
                chain.site().readsOnly(column, join.right())
                    || chain.lastRead(column, chain.tables()) <= table);
  }

  /** Spark gains nothing beside a broadcast. Hive merges joins before it chooses map joins. */
  private static boolean isShuffled(Site site, Relation.Join join) {
    return site.dialect().isSpark()
        ? Broadcasts.isKnownToShuffle(site, join.right())
        : !Broadcasts.isKnownToBroadcast(site, join.right());
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "Joins on one key with a join on another key between them.",
        """
        Joins in a row on the same key share a stage. A join on another key between them shuffles the rows
        away and back. For Spark the rule needs statistics which show that the tables are too large to
        broadcast. It is quiet for `a.k = b.k` followed by `b.k = c.k`, which the engines know to be one key.
        """,
        """
        SELECT o.id FROM orders o JOIN payments p ON o.id = p.id
        JOIN users u ON o.buyer = u.id JOIN refunds r ON o.id = r.id
        """,
        """
        SELECT o.id FROM orders o JOIN payments p ON o.id = p.id
        JOIN refunds r ON o.id = r.id JOIN users u ON o.buyer = u.id
        """,
        "Safe, among inner and left joins. `*` is spelled out, so that the columns keep their order.",
        """
        On Spark, three shuffled joins gained 1.2x in the benchmark. Its own reordering,
        `spark.sql.cbo.joinReorder.enabled`, is off by default in 4.3.0.
        Not timed on Hive. In the source of 2.3.10, `mergeJoinTree` makes one stage of joins on the same key,
        and after cost-based planning only of consecutive ones. `hive.merge.nway.joins` is on in 2.3.10 and
        3.1.3, and off in 4.0.1.
        """);
  }
}
