package dev.windrow.rules.aggregates;

import dev.windrow.rules.Site;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The distinct aggregates of a block, where all of them are over one value.
 *
 * @param calls each different call once
 * @param value one expression, or several as in {@code count(DISTINCT a, b)}
 * @param variants the number of different conditions, counting none as one
 */
record Distincts(List<Expr.Call> calls, List<Expr> value, int variants) {
  static Optional<Distincts> of(Site site) {
    return of(site, aggregates(site).filter(Expr.Call::distinct).toList());
  }

  /** The most variants of one value, in a block that may have distincts of other values too. */
  static Optional<Distincts> mostOfOneValue(Site site) {
    return aggregates(site)
        .filter(call -> call.distinct() && call.arguments().size() == 1)
        .collect(
            Collectors.groupingBy(
                call -> Set.copyOf(fingerprints(site, Outcomes.of(call.arguments().get(0)))),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .flatMap(calls -> of(site, calls).stream())
        .max(Comparator.comparingInt(Distincts::variants));
  }

  private static Optional<Distincts> of(Site site, List<Expr.Call> written) {
    Map<String, Expr.Call> calls = new LinkedHashMap<>();
    written.forEach(call -> calls.putIfAbsent(site.fingerprint(call), call));
    if (calls.isEmpty() || GroupKeys.hasSets(site)) {
      return Optional.empty();
    }
    List<Expr.Call> all = List.copyOf(calls.values());
    long variants =
        all.stream().map(call -> fingerprints(site, call.operands())).distinct().count();
    // One variant is its own value, however conditional it is.
    List<Expr> first = all.get(0).arguments();
    List<Expr> value =
        variants == 1 || first.size() > 1
            ? first
            : Outcomes.of(first.get(0)).stream().limit(1).toList();
    Distincts distincts = new Distincts(all, value, (int) variants);
    return distincts.shareValue(site) ? Optional.of(distincts) : Optional.empty();
  }

  static Stream<Expr.Call> aggregates(Site site) {
    return site.block().outputExpressions().stream()
        .flatMap(Expr::subexpressions)
        .filter(Functions::isAggregate)
        .map(Expr.Call.class::cast);
  }

  /** Whether a call takes the value from every row. */
  boolean isUnconditional(Site site, Expr.Call call) {
    return call.filter() == null
        && fingerprints(site, call.arguments()).equals(fingerprints(site, value));
  }

  private boolean shareValue(Site site) {
    // In ANSI mode a condition may be all that keeps if(ok, cast(s AS INT), NULL) from failing.
    boolean harmless =
        value.stream().allMatch(Expr.Column.class::isInstance)
            || calls.stream().anyMatch(call -> isUnconditional(site, call));
    return !value.isEmpty()
        && harmless
        && value.stream().allMatch(part -> Site.columns(part).findAny().isPresent())
        && calls.stream()
            .allMatch(call -> isUnconditional(site, call) || countsSomeValues(site, call));
  }

  private boolean countsSomeValues(Site site, Expr.Call call) {
    return call.name().equals("count")
        && call.arguments().size() == 1
        && Outcomes.of(call.arguments().get(0)).stream()
            .allMatch(
                outcome -> fingerprints(site, List.of(outcome)).equals(fingerprints(site, value)));
  }

  private static List<String> fingerprints(Site site, List<Expr> expressions) {
    return expressions.stream().map(site::fingerprint).toList();
  }
}
