package dev.windrow.window;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Scope;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.LateralView;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sorts the generators on a scan's path: those over the table's own columns move into the day part,
 * and those over constants are evaluated with the window.
 */
final class Generators {
  private final Lineage lineage;
  private final Purity purity;
  private final int movableLevels;
  private final Map<Span, Boolean> moves = new HashMap<>();
  private final Map<Span, List<String>> columns = new HashMap<>();
  private final List<String> moved = new ArrayList<>();
  private final List<String> explosions = new ArrayList<>();
  private final List<String> explodedColumns = new ArrayList<>();

  Generators(Lineage lineage, Purity purity, int movableLevels) {
    this.lineage = lineage;
    this.purity = purity;
    this.movableLevels = movableLevels;
  }

  /** The lateral views of the day part, as far as {@link #moves} has been asked. */
  List<String> moved() {
    return List.copyOf(moved);
  }

  /** The lateral views over constants that any expression traced so far depends on. */
  Explosions explosions() {
    return new Explosions(List.copyOf(explosions), List.copyOf(explodedColumns));
  }

  boolean moves(int depth, Level level, LateralView view) {
    Boolean known = moves.get(view.span());
    if (known != null) {
      return known;
    }
    Site site = Site.before(depth, level, view);
    Dependence arguments = dependence(site, view.arguments());
    boolean movable =
        depth < movableLevels
            && isBuiltIn(view.generator())
            && !view.columns().isEmpty()
            && !lineage.isPadded(site)
            && arguments.isStable()
            && arguments.readsMoreThanDay();
    moves.put(view.span(), movable);
    if (movable) {
      add(moved, "g", view.span(), view.outer(), call(site, view), view.columns().size());
    }
    return movable;
  }

  /** The origin of a column that does not arrive by the level's leaf. */
  Origin origin(Site site, Scope.Reference reference) {
    if (reference.owner() instanceof LateralView view && !view.columns().isEmpty()) {
      int position = view.columns().indexOf(reference.column());
      Site before = Site.before(site.depth(), site.level(), view);
      if (moves(site.depth(), site.level(), view)) {
        return new Origin.Generated(requireNonNull(columns.get(view.span())).get(position));
      } else if (isBuiltIn(view.generator()) && dependence(before, view.arguments()).isConstant()) {
        return exploded(
            view.span(), view.outer(), call(before, view), view.columns().size(), position);
      }
    } else if (reference.owner() instanceof Relation.Derived derived
        && derived.query().body() instanceof Select constant
        && constant.from() == null
        && derived.columnAliases().isEmpty()
        && site.level().joins().stream().allMatch(Generators::isInner)
        && site.level().joins().size() == site.level().block().leaves().size() - 1
        && constant.walk(Expr.Column.class).findAny().isEmpty()) {
      return origin(site, constant.items().get(0), reference.column());
    }
    return new Origin.Foreign();
  }

  /** The origin of a column that a generator in a select list makes. */
  Origin origin(Site site, SelectItem item, String name) {
    if (item.expression() instanceof Expr.Call call
        && isBuiltIn(call.name())
        && item.aliases().contains(name)
        && dependence(site, call.arguments()).isConstant()) {
      List<String> aliases = item.aliases();
      return exploded(
          item.span(), false, lineage.sql(site, call), aliases.size(), aliases.indexOf(name));
    }
    return new Origin.Foreign();
  }

  private Origin exploded(Span at, boolean outer, String call, int width, int position) {
    if (!columns.containsKey(at)) {
      explodedColumns.addAll(add(explosions, "e", at, outer, call, width));
    }
    return new Origin.Exploded(requireNonNull(columns.get(at)).get(position));
  }

  private List<String> add(
      List<String> views, String kind, Span at, boolean outer, String call, int width) {
    String alias = Names.PREFIX + kind + views.size();
    List<String> names = IntStream.range(0, width).mapToObj(i -> alias + "_" + i).toList();
    columns.put(at, names);
    views.add(
        "LATERAL VIEW %s%s %s AS %s"
            .formatted(outer ? "OUTER " : "", call, alias, String.join(", ", names)));
    return names;
  }

  private String call(Site site, LateralView view) {
    return view.arguments().stream()
        .map(argument -> lineage.sql(site, argument))
        .collect(joining(", ", view.generator() + "(", ")"));
  }

  private Dependence dependence(Site site, List<Expr> arguments) {
    return arguments.stream()
        .map(argument -> lineage.of(site, argument))
        .reduce(Dependence.of(), Dependence::and);
  }

  private boolean isBuiltIn(String generator) {
    return Functions.isGenerator(generator) && purity.isBuiltIn(generator);
  }

  private static boolean isInner(Relation.Join join) {
    return join.type() == Relation.Join.Type.INNER || join.type() == Relation.Join.Type.CROSS;
  }
}
