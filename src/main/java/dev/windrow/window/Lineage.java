package dev.windrow.window;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.SqlText;
import dev.windrow.window.Dependence.On;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Traces the expressions on a scan's path back to the columns of its table. */
final class Lineage {
  private static final int MAX_SQL_LENGTH = 1 << 20;
  private static final Set<String> STRICT_OPERATORS =
      Set.of("+", "-", "*", "/", "%", "div", "=", "<>", "<", "<=", ">", ">=", "not", ".", "[]");
  private static final Set<String> STRICT_IN_FIRST_OPERAND =
      Set.of("between", "not between", "in", "not in", "like", "not like", "rlike", "not rlike");

  private final String text;
  private final Scan scan;
  private final List<String> dayColumns;
  private final Purity purity;
  private final boolean datesAreStable;
  private final Generators generators;
  private final IdentityHashMap<Expr, Dependence> dependences = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Origin> origins = new IdentityHashMap<>();

  /**
   * @param movesGenerators whether lateral views over the table's own columns go to the day part
   * @param datesAreStable true if the day part is not stored, and so may hold the run date
   */
  Lineage(
      String text,
      Scan scan,
      List<Column> dayColumns,
      Purity purity,
      boolean movesGenerators,
      boolean datesAreStable) {
    this.text = text;
    this.scan = scan;
    this.dayColumns = Column.names(dayColumns);
    this.purity = purity;
    this.datesAreStable = datesAreStable;
    this.generators = new Generators(this, purity, movesGenerators ? scan.path().size() : 0);
  }

  String text() {
    return text;
  }

  Scan scan() {
    return scan;
  }

  Purity purity() {
    return purity;
  }

  Generators generators() {
    return generators;
  }

  Site body(int depth) {
    return Site.body(depth, scan.levels().get(depth));
  }

  /** Whether rows without a row of the scan can reach this site. */
  boolean isPadded(Site site) {
    return site.padded() || scan.levels().stream().limit(site.depth()).anyMatch(Level::isPadded);
  }

  Dependence of(Site site, Expr expression) {
    Dependence found = dependences.get(expression);
    if (found == null) {
      found =
          expression instanceof Expr.Column column
              ? ofColumn(site, column)
              : ofCompound(site, expression);
      dependences.put(expression, found);
    }
    return found;
  }

  Origin origin(Site site, Expr.Column column) {
    Origin found = origins.get(column);
    if (found == null) {
      found = site.resolve(column).map(to -> origin(site, to)).orElseGet(Origin.Foreign::new);
      origins.put(column, found);
    }
    return found;
  }

  /** The expression over the table's own columns. It must not depend on anything foreign. */
  String sql(Site site, Expr expression) {
    Edits inlined = new Edits();
    for (Expr part : expression.subexpressions().toList()) {
      if (part instanceof Expr.Column column) {
        inlined.replace(column.span(), columnSql(site, column, !part.equals(expression)));
      }
    }
    String sql = inlined.apply(text, expression.span());
    if (sql.length() > MAX_SQL_LENGTH) {
      throw new Refusal(Reason.UNSUPPORTED_SYNTAX, expression, "the expression is too large");
    }
    return sql;
  }

  /** Whether the names of its operands become part of its value, as a struct's fields do. */
  static boolean namesItsOperands(Expr expression) {
    return (expression instanceof Expr.Operator operator
            && Set.of("struct", "row").contains(operator.symbol()))
        || (expression instanceof Expr.Call call && call.name().equals("arrays_zip"));
  }

  private String columnSql(Site site, Expr.Column column, boolean isOperand) {
    String fields =
        site.resolve(column).orElseThrow().fields().stream()
            .map(field -> "." + SqlText.name(field))
            .collect(joining());
    Origin origin = origin(site, column);
    if (origin instanceof Origin.Below below) {
      String sql = sql(below.site(), below.expression());
      boolean isAtom = sql.matches("\\w+") || (!isOperand && fields.isEmpty());
      return (isAtom ? sql : "(" + sql + ")") + fields;
    } else if (origin instanceof Origin.Stored stored) {
      return SqlText.name(stored.column()) + fields;
    } else if (origin instanceof Origin.Generated generated) {
      return generated.name() + fields;
    }
    return ((Origin.Exploded) origin).name() + fields;
  }

  private Origin origin(Site site, Scope.Reference reference) {
    if (!reference.owner().span().equals(site.level().leaf().span())) {
      return generators.origin(site, reference);
    }
    return site.depth() == 0
        ? new Origin.Stored(reference.column())
        : output(body(site.depth() - 1), reference.column());
  }

  /** The origin of one output of the block at a site. */
  Origin output(Site site, String name) {
    List<SelectItem> items = site.level().select().items();
    for (SelectItem item : items) {
      if (Functions.isGenerator(item.expression()) && item.aliases().contains(name)) {
        return generators.origin(site, item, name);
      } else if (item.name().equals(Optional.of(name))) {
        return new Origin.Below(site, item.expression(), item);
      }
    }
    for (SelectItem item : items) {
      if (item.expression() instanceof Expr.Star star) {
        Expr.Column column = columnOf(star, name);
        if (site.resolve(column).isPresent()) {
          return new Origin.Below(site, column, null);
        }
      }
    }
    return new Origin.Foreign();
  }

  /** One of the columns that a star stands for. */
  static Expr.Column columnOf(Expr.Star star, String name) {
    return new Expr.Column(
        star.span(), Stream.concat(star.qualifier().stream(), Stream.of(name)).toList());
  }

  private Dependence ofColumn(Site site, Expr.Column column) {
    Origin origin = origin(site, column);
    Dependence inner;
    if (origin instanceof Origin.Stored stored) {
      inner = Dependence.of(kindOf(stored.column()));
    } else if (origin instanceof Origin.Below below) {
      inner = of(below.site(), below.expression());
    } else if (origin instanceof Origin.Generated) {
      return Dependence.of(On.DATA);
    } else if (origin instanceof Origin.Exploded) {
      boolean isFromBelow =
          site.resolve(column).orElseThrow().owner().span().equals(site.level().leaf().span());
      return Dependence.of(isFromBelow && site.padded() ? On.OTHER : On.EXPLODED);
    } else {
      return Dependence.of(On.OTHER);
    }
    // "SELECT 1 AS flag" is no constant any more once a join pads it with NULL.
    return site.padded()
        ? inner.and(Dependence.of(inner.readsTable() ? On.PADDING : On.OTHER))
        : inner;
  }

  private On kindOf(String column) {
    if (dayColumns.contains(column)) {
      return On.DAY;
    }
    return Column.names(scan.table().partitionColumns()).contains(column)
        ? On.SUBPARTITION
        : On.DATA;
  }

  private Dependence ofCompound(Site site, Expr expression) {
    if (Functions.isAggregate(expression) || Functions.isAnalytic(expression)) {
      return Dependence.of(On.OTHER);
    }
    Dependence all = ownDependence(expression);
    for (Expr operand : expression.operands()) {
      all = all.and(of(site, operand));
    }
    if (expression instanceof Expr.Call call && closesItsLambdas(call)) {
      all = all.without(On.LAMBDA);
    }
    boolean changesMeaningIfMoved =
        (all.has(On.PADDING) && !isStrict(site, expression))
            || (namesItsOperands(expression) && !keepsOperandNames(site, expression));
    return changesMeaningIfMoved ? all.and(Dependence.of(On.OTHER)) : all;
  }

  /** Whether each lambda variable in the call is bound inside it. */
  private boolean closesItsLambdas(Expr.Call call) {
    if (call.arguments().stream().noneMatch(Expr.Lambda.class::isInstance)) {
      return false;
    }
    // Parsed alone, a variable of a lambda further out turns into a column.
    return SqlParser.expression(call.span().of(text)).walk(Expr.LambdaVariable.class).count()
        == call.walk(Expr.LambdaVariable.class).count();
  }

  private Dependence ownDependence(Expr expression) {
    if (expression instanceof Expr.Literal literal && Dates.moves(literal) && !datesAreStable) {
      return Dates.isRelative(literal) ? Dependence.of(On.CLOCK) : Dependence.of(On.RUN_DATE);
    } else if (expression instanceof Expr.Call call && !purity.isPure(call)) {
      if (Functions.readsClock(call)) {
        return datesAreStable ? Dependence.of() : Dependence.of(On.CLOCK);
      }
      return Dependence.of(On.OTHER);
    } else if (expression instanceof Expr.LambdaVariable || expression instanceof Expr.Lambda) {
      return Dependence.of(On.LAMBDA);
    } else if (expression instanceof Expr.Subquery || expression instanceof Expr.Star) {
      return Dependence.of(On.OTHER);
    }
    return Dependence.of();
  }

  private boolean isStrict(Site site, Expr expression) {
    if (expression instanceof Expr.Operator operator) {
      return STRICT_OPERATORS.contains(operator.symbol())
          || (STRICT_IN_FIRST_OPERAND.contains(operator.symbol())
              && of(site, operator.operands().get(0)).has(On.PADDING));
    }
    return expression instanceof Expr.Cast
        || (expression instanceof Expr.Call call && Functions.isStrict(call));
  }

  private boolean keepsOperandNames(Site site, Expr expression) {
    return expression.operands().stream()
        .filter(operand -> operand instanceof Expr.Column && !of(site, operand).has(On.OTHER))
        .allMatch(column -> ("." + column.span().of(text)).endsWith("." + sql(site, column)));
  }
}
