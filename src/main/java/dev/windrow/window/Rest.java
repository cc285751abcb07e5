package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.SqlText;
import dev.windrow.window.Dependence.On;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Rewrites the expressions that stay in the user's statement, and gathers what they need of the day
 * part. A column of the table keeps its name. A larger expression that one row decides becomes a
 * key, and one that the day decides becomes a day test.
 */
final class Rest {
  /** What the rest does with an expression. */
  enum Use {
    STRUCTURE,
    /** A whole filter, or the condition of a distinct aggregate. */
    GATE,
    /** Part of an aggregate that counts duplicates. */
    MEASURE,
    /** The argument of a distinct aggregate, or an output of a ranked row. */
    PAYLOAD,
    /** Part of an expression that is accounted for already. */
    COVERED
  }

  private record Visit(Span item, Use use) {}

  private final Lineage lineage;
  private final boolean hoists;
  private final boolean daysAreKeys;
  private final Edits edits = new Edits();
  private final Map<String, DayPart.Key> keys = new HashMap<>();
  private final Set<DayTests.Test> dayTests = new LinkedHashSet<>();
  private final Set<Span> neededItems = new HashSet<>();
  private final Set<Visit> visits = new HashSet<>();
  private final Map<Integer, Set<String>> addedItems = new HashMap<>();
  private boolean readsClock;

  /**
   * @param hoists false to leave the text alone, so that keys are plain columns
   * @param daysAreKeys whether rows keep their own day, and not that of their class
   */
  Rest(Lineage lineage, boolean hoists, boolean daysAreKeys) {
    this.lineage = lineage;
    this.hoists = hoists;
    this.daysAreKeys = daysAreKeys;
  }

  Edits edits() {
    return edits;
  }

  /** Columns of the table in its order, for the sake of stars, and then the others. */
  List<DayPart.Key> keys() {
    List<String> stored = Column.names(lineage.scan().table().columns());
    return keys.values().stream()
        .sorted(
            Comparator.<DayPart.Key>comparingInt(
                    key -> Math.floorMod(stored.indexOf(key.name()), stored.size() + 1))
                .thenComparing(DayPart.Key::name))
        .toList();
  }

  DayTests dayTests() {
    return new DayTests(List.copyOf(dayTests), lineage.generators().explosions(), readsClock);
  }

  boolean needs(SelectItem item) {
    return neededItems.contains(item.span());
  }

  /** Items that a level must add, because its star no longer covers a moved lateral view. */
  Set<String> addedItems(int depth) {
    return addedItems.getOrDefault(depth, Set.of());
  }

  /** Rewrites an expression where it stands. */
  void keep(Site site, Expr expression, Use use) {
    keep(site, expression, use, edits);
  }

  /** The rewritten text of an expression, for use somewhere else. */
  String render(Site site, Expr expression, Use use) {
    if (expression.walk(Expr.Subquery.class).findAny().isPresent()) {
      throw new Refusal(Reason.NO_MERGE, expression, "an aggregate holds a subquery");
    }
    Edits own = new Edits();
    keep(site, expression, use, own);
    return own.apply(lineage.text(), expression.span());
  }

  boolean isKey(Dependence dependence) {
    return dependence.isStable()
        && (dependence.readsMoreThanDay() || (daysAreKeys && dependence.readsTable()));
  }

  /** Keeps a column that the text names where no edit can reach, as in USING. */
  void keepByName(Site site, Expr.Column column) {
    supply(site, column, Use.STRUCTURE);
  }

  /** Without edits to the text, a key that is no column of the table would show under a star. */
  boolean canStore(Site site, Expr expression) {
    return hoists || storedColumn(lineage.sql(site, expression)).isPresent();
  }

  /** Makes an expression a key, and returns its column. */
  String key(Site site, Expr expression, Use use) {
    String sql = lineage.sql(site, expression);
    return addKey(storedColumn(sql).orElseGet(() -> Names.of("key", sql)), sql, use);
  }

  private Optional<String> storedColumn(String sql) {
    return Column.names(lineage.scan().table().columns()).stream()
        .filter(column -> SqlText.name(column).equals(sql))
        .findFirst();
  }

  void keepItem(Site site, SelectItem item, Use use) {
    if (!visits.add(new Visit(item.span(), use))) {
      return;
    }
    Edits own = new Edits();
    keep(site, item.expression(), use, own);
    if (neededItems.add(item.span()) && !own.isEmpty()) {
      edits.addAll(own);
      if (item.aliases().isEmpty() && item.name().isPresent()) {
        edits.insert(item.span().end(), " AS " + SqlText.name(item.name().orElseThrow()));
      }
    }
  }

  /** The columns of a subquery that belong to the scan's path. */
  List<Expr.Column> correlated(Site site, Expr.Subquery subquery) {
    Set<Span> bound = new HashSet<>();
    for (Block block : Block.of(subquery.query(), site.level().block().scope())) {
      block
          .select()
          .walk(Expr.Column.class)
          .filter(
              column ->
                  block
                      .scope()
                      .resolve(block.select(), column)
                      .filter(Scope.Reference::certain)
                      .isPresent())
          .forEach(column -> bound.add(column.span()));
    }
    return subquery
        .walk(Expr.Column.class)
        .filter(column -> !bound.contains(column.span()))
        .filter(column -> !(lineage.origin(site, column) instanceof Origin.Foreign))
        .toList();
  }

  private void keep(Site site, Expr expression, Use use, Edits out) {
    Dependence dependence = lineage.of(site, expression);
    if (hoists && isKey(dependence) && !keepsItsName(site, expression)) {
      out.replace(expression.span(), key(site, expression, use));
    } else if (!daysAreKeys && use != Use.COVERED && dependence.isPerDay()) {
      addDayTest(lineage.sql(site, expression), use);
      readsClock |= dependence.has(On.CLOCK);
      keep(site, expression, Use.COVERED, out);
    } else {
      keepParts(site, expression, use, out);
    }
  }

  private void keepParts(Site site, Expr expression, Use use, Edits out) {
    Use inside = use == Use.GATE ? Use.STRUCTURE : use;
    if (expression instanceof Expr.Column column) {
      supply(site, column, inside);
    } else if (expression instanceof Expr.Subquery subquery) {
      correlated(site, subquery).forEach(column -> keepParts(site, column, Use.STRUCTURE, out));
    } else if (expression instanceof Expr.Star) {
      throw new Refusal(Reason.UNSUPPORTED_SYNTAX, expression, "* stands inside an expression");
    } else {
      if (expression instanceof Expr.Call call) {
        lineage.purity().requireKnown(call);
      }
      for (Expr operand : Aggregates.inputs(expression)) {
        if (Lineage.namesItsOperands(expression)) {
          keepParts(site, operand, inside, out);
        } else {
          keep(site, operand, inside, out);
        }
      }
    }
  }

  /** Sees to it that a column still resolves, under its own name. */
  private void supply(Site site, Expr.Column column, Use use) {
    Origin origin = lineage.origin(site, column);
    if (origin instanceof Origin.Stored stored) {
      if (daysAreKeys || !lineage.of(site, column).has(On.DAY)) {
        addKey(stored.column(), SqlText.name(stored.column()), use);
      } else if (use != Use.COVERED) {
        addDayTest(SqlText.name(stored.column()), use);
      }
    } else if (origin instanceof Origin.Below below) {
      supplyFromBelow(below, use);
    } else if (origin instanceof Origin.Generated || column.parts().contains("_metadata")) {
      throw new Refusal(
          Reason.UNSUPPORTED_SYNTAX,
          column,
          column.span().of(lineage.text()) + " cannot be read from state here");
    }
  }

  private void supplyFromBelow(Origin.Below below, Use use) {
    if (below.item() != null) {
      keepItem(below.site(), below.item(), use);
      return;
    }
    Expr.Column column = (Expr.Column) below.expression();
    if (lineage.origin(below.site(), column) instanceof Origin.Generated) {
      String name = SqlText.name(column.parts().get(column.parts().size() - 1));
      addedItems
          .computeIfAbsent(below.site().depth(), unused -> new TreeSet<>())
          .add(key(below.site(), column, use) + " AS " + name);
    } else {
      supply(below.site(), column, use);
    }
  }

  private boolean keepsItsName(Site site, Expr expression) {
    return expression instanceof Expr.Column column
        && site.resolve(column).orElseThrow().fields().isEmpty()
        && !(lineage.origin(site, column) instanceof Origin.Generated);
  }

  private String addKey(String name, String sql, Use use) {
    boolean structural = use != Use.PAYLOAD && use != Use.COVERED;
    keys.merge(
        name, new DayPart.Key(name, sql, structural), (old, added) -> structural ? added : old);
    return SqlText.name(name);
  }

  private void addDayTest(String sql, Use use) {
    DayTests.Use kind =
        switch (use) {
          case GATE -> DayTests.Use.GATE;
          case MEASURE -> DayTests.Use.MEASURE;
          default -> DayTests.Use.VALUE;
        };
    dayTests.add(new DayTests.Test(sql, kind));
  }
}
