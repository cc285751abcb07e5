package dev.windrow.rules.aggregates;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Scope;
import dev.windrow.rules.Site;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.GroupBy;
import dev.windrow.sql.SelectItem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;

/** What a block groups by, once positions and aliases are resolved. */
final class GroupKeys {
  private GroupKeys() {}

  /** The keys that are not constant, each once; empty if what one of them means is in doubt. */
  static Optional<List<Expr>> of(Site site) {
    Map<String, Expr> keys = new LinkedHashMap<>();
    for (Expr written : written(site)) {
      Optional<Expr> key = meaning(site, written);
      if (key.isEmpty()) {
        return Optional.empty();
      } else if (!Site.isConstant(key.get())) {
        keys.putIfAbsent(site.fingerprint(key.get()), key.get());
      }
    }
    List<String> names =
        keys.values().stream()
            .filter(Expr.Column.class::isInstance)
            .map(key -> Site.name((Expr.Column) key))
            .toList();
    return Set.copyOf(names).size() == names.size()
        ? Optional.of(List.copyOf(keys.values()))
        : Optional.empty();
  }

  static List<Expr> written(Site site) {
    GroupBy groupBy = site.select().groupBy();
    return groupBy == null ? List.of() : groupBy.expressions();
  }

  static boolean hasSets(Site site) {
    GroupBy groupBy = site.select().groupBy();
    return groupBy != null && groupBy.kind() != GroupBy.Kind.PLAIN;
  }

  /** At most how many groups there are, if statistics cover every key. */
  static OptionalDouble groupsAtMost(Site site, List<Expr> keys) {
    double groups = 1;
    for (Expr.Column column : keys.stream().flatMap(Site::columns).toList()) {
      OptionalLong values =
          site.owner(column)
              .map(owner -> site.statistics(owner).distinctValues(Site.name(column)))
              .orElse(OptionalLong.empty());
      if (values.isEmpty()) {
        return OptionalDouble.empty();
      }
      groups *= (double) values.getAsLong();
    }
    return OptionalDouble.of(groups);
  }

  static Optional<Expr> meaning(Site site, Expr written) {
    if (written instanceof Expr.Literal number && number.kind() == Expr.Literal.Kind.NUMBER) {
      return atPosition(site, number);
    } else if (written instanceof Expr.Column column) {
      return column.parts().equals(List.of("all"))
          ? Optional.empty()
          : site.aliasFor(column)
              .map(item -> columnOrAlias(site, column, item.expression()))
              .orElse(Optional.of(column));
    }
    boolean mayUseAlias =
        Site.columns(written)
            .anyMatch(
                column ->
                    !meaning(site, column).equals(Optional.of(column))
                        && !isSourceColumn(site, column));
    return mayUseAlias ? Optional.empty() : Optional.of(written);
  }

  /** In Hive a setting decides whether a number is a position or a constant. */
  private static Optional<Expr> atPosition(Site site, Expr.Literal number) {
    List<SelectItem> items = site.select().items();
    int position = number.value().matches("\\d{1,4}") ? Integer.parseInt(number.value()) : 0;
    return site.dialect().isSpark() && position >= 1 && position <= items.size()
        ? Optional.of(items.get(position - 1).expression())
        : Optional.empty();
  }

  /** A column of the source wins over an alias, and the source's columns may not be known. */
  private static Optional<Expr> columnOrAlias(Site site, Expr.Column name, Expr aliased) {
    if (isSourceColumn(site, name)) {
      return Optional.of(name);
    }
    Set<String> grouped =
        written(site).stream().flatMap(Site::columns).map(Site::name).collect(toSet());
    boolean needsToBeKey =
        aliased.subexpressions().noneMatch(Functions::isAggregate)
            && written(site).stream().noneMatch(Expr.Literal.class::isInstance)
            && Site.columns(aliased).anyMatch(column -> !grouped.contains(Site.name(column)));
    boolean notInSource =
        site.owners().stream().allMatch(owner -> site.block().scope().outputs(owner).complete());
    return needsToBeKey || notInSource ? Optional.of(aliased) : Optional.empty();
  }

  /** Whether the source surely has this column: it is listed, or its own alias is made from it. */
  static boolean isSourceColumn(Site site, Expr.Column column) {
    return site.block()
            .scope()
            .resolve(site.select(), column)
            .filter(Scope.Reference::certain)
            .isPresent()
        || site.aliasFor(column).stream()
            .flatMap(item -> Site.columns(item.expression()))
            .anyMatch(inside -> Site.name(inside).equals(Site.name(column)));
  }
}
