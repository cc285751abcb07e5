package dev.windrow.rules.joins;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Scope;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.Site;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.GroupBy;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Recognizes the relations that people join without a condition on purpose. */
final class FewRows {
  private FewRows() {}

  /** True for totals, limits and constants, and for whatever cannot be looked into. */
  static boolean isLikely(RuleContext context, Scope scope, Node source) {
    return isLikely(context, scope, source, new HashMap<>());
  }

  private static boolean isLikely(
      RuleContext context, Scope scope, Node source, Map<Span, Boolean> known) {
    Boolean few = known.get(source.span());
    if (few == null) {
      few = find(context, scope, source, known);
      known.put(source.span(), few);
    }
    return few;
  }

  private static boolean find(
      RuleContext context, Scope scope, Node source, Map<Span, Boolean> known) {
    if (source instanceof Relation.Table table) {
      return scope
          .cte(table.name())
          .filter(found -> isLikely(context, found.scope(), found.cte().query(), known))
          .isPresent();
    } else if (source instanceof Query query) {
      return query.limited() || isLikely(context, scope.with(query.ctes()), query.body(), known);
    } else if (source instanceof Select select) {
      Site site = new Site(context, new Block(select, null, scope, null, true, true));
      return isTotal(site)
          || site.block().leaves().stream().allMatch(leaf -> isLikely(context, scope, leaf, known));
    }
    return source instanceof Relation.Opaque
        || source.children().stream().allMatch(child -> isLikely(context, scope, child, known));
  }

  /** Whether it aggregates by no keys but constants and columns that WHERE pins to one value. */
  private static boolean isTotal(Site site) {
    GroupBy groupBy = site.select().groupBy();
    Set<String> pinned =
        site.filters().stream()
            .filter(
                test ->
                    test instanceof Expr.Operator equality
                        && equality.symbol().equals("=")
                        && test.operands().stream().anyMatch(Site::isConstant))
            .flatMap(test -> test.operands().stream())
            .map(site::fingerprint)
            .collect(toSet());
    return site.block().aggregates()
        && (groupBy == null
            || groupBy.expressions().stream()
                .allMatch(key -> Site.isConstant(key) || pinned.contains(site.fingerprint(key))));
  }
}
