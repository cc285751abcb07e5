package dev.windrow.rules.aggregates;

import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites an aggregation as two: the first by all keys and any distinct value, the second as the
 * user wrote it.
 *
 * <pre>
 * SELECT k, count(DISTINCT u), max(x) FROM t WHERE p GROUP BY k
 *
 * SELECT k, count(wr_value), max(wr_max)
 * FROM (SELECT k, u AS wr_value, max(x) AS wr_max FROM t WHERE p GROUP BY k, u) grouped
 * GROUP BY k
 * </pre>
 */
final class TwoStages {
  private static final Set<String> OUTPUT_HINTS = Set.of("coalesce", "repartition", "rebalance");

  private final Site site;
  private final FixBuilder fix;
  private final FirstStage first;
  private final List<Expr.Column> columnKeys = new ArrayList<>();
  private final Map<String, String> expressionKeys = new HashMap<>();

  private TwoStages(Site site, List<Expr> keys, @Nullable Distincts distincts) {
    this.site = site;
    this.fix = new FixBuilder(site);
    this.first = new FirstStage(site, fix, distincts);
    for (Expr key : keys) {
      if (key instanceof Expr.Column column) {
        columnKeys.add(column);
        first.groupByColumn(column);
      } else {
        expressionKeys.put(site.fingerprint(key), first.groupBy(key, "key"));
      }
    }
    first.groupByDistinctValue();
  }

  /** Empty if the block cannot be split. */
  static Optional<Fix> fix(Site site, @Nullable Distincts distincts) {
    return GroupKeys.of(site)
        .filter(keys -> (distincts != null || !keys.isEmpty()) && canBeSplit(site))
        .flatMap(keys -> new TwoStages(site, keys, distincts).rewrite());
  }

  private static boolean canBeSplit(Site site) {
    List<Expr> expressions =
        Stream.concat(site.block().outputExpressions().stream(), GroupKeys.written(site).stream())
            .toList();
    // An unknown function may be an aggregate, or random. A join hint would lose its tables.
    return site.canBeRebuilt()
        && expressions.stream().allMatch(Functions::areAllKnown)
        && expressions.stream()
            .flatMap(Expr::subexpressions)
            .noneMatch(Expr.Subquery.class::isInstance)
        && site.select().hints().stream().allMatch(hint -> OUTPUT_HINTS.contains(hint.name()));
  }

  private Optional<Fix> rewrite() {
    List<SelectItem> items = site.select().items();
    List<Expr> outputs = site.block().outputExpressions();
    List<Expr> afterItems = outputs.subList(items.size(), outputs.size());
    boolean possible =
        afterItems.stream().allMatch(this::isUnambiguous)
            && outputs.stream().allMatch(this::rewrite)
            && GroupKeys.written(site).stream().allMatch(this::rewrite);
    if (!possible) {
      return Optional.empty();
    }
    items.stream()
        .filter(item -> !(item.expression() instanceof Expr.Column) && fix.touches(item.span()))
        .forEach(item -> OutputNames.keep(site, item, fix));
    first.wrapSource(SqlText.name(alias()));
    return Optional.of(fix.build());
  }

  /** After {@code SELECT -a AS a}, the {@code -a} of an ORDER BY is not the key {@code -a}. */
  private boolean isUnambiguous(Expr expression) {
    Stream<Expr.Column> aliases =
        Site.columns(expression).filter(column -> site.aliasFor(column).isPresent());
    if (Functions.isAggregate(expression)) {
      return aliases.allMatch(column -> GroupKeys.isSourceColumn(site, column));
    }
    return expressionKeys.containsKey(site.fingerprint(expression))
        ? aliases.findAny().isEmpty()
        : expression.operands().stream().allMatch(this::isUnambiguous);
  }

  /** Makes an expression read the first stage, and says whether that could be done. */
  private boolean rewrite(Expr expression) {
    if (expression instanceof Expr.Column column) {
      return rewriteColumn(column);
    } else if (expression instanceof Expr.Call call && Functions.isAggregate(call)) {
      Optional<String> merged = first.merge(call).filter(sql -> !call.arguments().isEmpty());
      merged.ifPresent(sql -> fix.replace(call.span(), Snippet.text(sql)));
      return merged.isPresent();
    }
    String key = expressionKeys.isEmpty() ? null : expressionKeys.get(site.fingerprint(expression));
    if (key != null) {
      fix.replace(expression.span(), Snippet.text(key));
      return true;
    }
    return !(expression instanceof Expr.Star)
        && expression.operands().stream().allMatch(this::rewrite);
  }

  private boolean rewriteColumn(Expr.Column column) {
    List<String> parts = column.parts();
    if (columnKeys.stream().noneMatch(key -> isSame(key, column))) {
      return parts.equals(List.of("grouping__id"))
          || site.select().items().stream().anyMatch(item -> item.aliases().equals(parts));
    }
    if (parts.size() > 1 && !parts.equals(List.of(alias(), Site.name(column)))) {
      fix.replace(
          column.span(),
          Snippet.text(SqlText.name(alias()) + ".").then(site.lastName(column.span())));
    }
    return !site.hasVariables(column.span());
  }

  private boolean isSame(Expr.Column key, Expr.Column column) {
    return key.parts().equals(column.parts()) || qualifies(key, column) || qualifies(column, key);
  }

  /** Whether one reference is the other with a table's name before it, not a struct's. */
  private boolean qualifies(Expr.Column qualified, Expr.Column bare) {
    return bare.parts().size() == 1
        && site.block().leaves().stream()
            .flatMap(leaf -> leaf.qualifier().stream())
            .anyMatch(table -> qualified.parts().equals(List.of(table, Site.name(bare))));
  }

  /** The first stage takes the name of the keys' one table, so that they stay as written. */
  private String alias() {
    List<String> qualifiers =
        columnKeys.stream()
            .filter(key -> key.parts().size() == 2)
            .map(key -> key.parts().get(0))
            .distinct()
            .toList();
    return qualifiers.size() == 1 ? qualifiers.get(0) : "grouped";
  }
}
