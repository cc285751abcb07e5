package dev.windrow.window;

import dev.windrow.sql.Expr;
import dev.windrow.window.Value.Choice;
import dev.windrow.window.Value.Formula;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for a primitive and its argument, the summary that one row of state contributes.
 *
 * <pre>
 * sum(x)                    the partial sum(x)
 * sum(if(dt >= D, x, y))    IF(dt >= D, the partial sum(x), the partial sum(y))
 * sum(x * weight(dt))       the partial sum(x), times weight(dt), for floats
 * sum(f(x, dimension.y))    f(x, dimension.y) * the row count, with x as a key
 * </pre>
 */
final class Partials {
  /** Conditions that mix stable and moving tests double the partials, each of them. */
  private static final int MAX_MIXED_CHOICES = 5;

  private final Lineage lineage;
  private final Site site;
  private final Rest rest;
  private final Map<String, DayPart.Partial> partials = new TreeMap<>();

  Partials(Lineage lineage, Site site, Rest rest) {
    this.lineage = lineage;
    this.site = site;
    this.rest = rest;
    partials.put(Names.ROWS, new DayPart.Partial(Names.ROWS, Primitive.COUNT, "1", null, false));
  }

  List<DayPart.Partial> all() {
    return List.copyOf(partials.values());
  }

  /** How many rows of the original a row of the rest stands for. */
  String weight() {
    return lineage.isPadded(site) ? "coalesce(" + Names.ROWS + ", 1)" : Names.ROWS;
  }

  /** Nothing if the primitive cannot be had exactly. */
  Optional<String> contribution(Primitive primitive, Value value) {
    return mixedChoices(value) > MAX_MIXED_CHOICES
        ? repeated(primitive, value)
        : decide(primitive, value);
  }

  boolean isStable(Formula formula) {
    return formula.parts().stream().allMatch(part -> lineage.of(site, part).isStable());
  }

  private Optional<String> decide(Primitive primitive, Value value) {
    Choice open = firstOpenChoice(value);
    if (open == null) {
      return settled(primitive, value);
    }
    List<Formula> moving = open.tests().stream().filter(test -> !isDecidedEarly(test)).toList();
    List<Formula> stable = open.tests().stream().filter(this::isDecidedEarly).toList();
    Value ifTrue =
        stable.isEmpty() ? open.then() : new Choice(stable, open.then(), open.otherwise());
    Optional<String> then = decide(primitive, replace(value, open, ifTrue));
    Optional<String> otherwise = decide(primitive, replace(value, open, open.otherwise()));
    return then.isEmpty() || otherwise.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "IF(%s, %s, %s)"
                .formatted(Value.all(moving, this::render), then.get(), otherwise.get()));
  }

  private Optional<String> settled(Primitive primitive, Value value) {
    if (value.equals(Formula.NULL)) {
      return Optional.of(primitive == Primitive.COUNT ? "0" : "NULL");
    }
    List<Expr> parts = value.formulas().flatMap(formula -> formula.parts().stream()).toList();
    Dependence dependence =
        parts.stream().map(part -> lineage.of(site, part)).reduce(Dependence.of(), Dependence::and);
    // A padded row has no partial, which is right only where its value would be NULL too.
    boolean vanishesIfPadded = !lineage.isPadded(site) || parts.size() == 1;
    if (dependence.isStable() && dependence.readsTable() && vanishesIfPadded) {
      boolean perDay =
          !dependence.readsMoreThanDay()
              && (primitive == Primitive.MIN || primitive == Primitive.MAX);
      return Optional.of(store(primitive, value.text(part -> lineage.sql(site, part)), perDay));
    }
    return shortcut(primitive, value).or(() -> repeated(primitive, value));
  }

  private Optional<String> shortcut(Primitive primitive, Value value) {
    if (!(value instanceof Formula formula) || formula.parts().size() > 1) {
      return Optional.empty();
    }
    Expr only = formula.parts().isEmpty() ? null : formula.parts().get(0);
    boolean isNumber =
        only instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER;
    if (primitive == Primitive.COUNT
        && (only == null || (isNumber && formula.template().equals("%s")))) {
      return Optional.of(weight());
    } else if (primitive.label().equals("sum")
        && only instanceof Expr.Literal literal
        && isNumber
        && literal.value().matches("0+(\\.0*)?")) {
      return Optional.of("0");
    } else if (primitive == Primitive.FLOAT_SUM
        && formula.template().equals(Aggregates.DOUBLE)
        && only instanceof Expr.Operator product) {
      return scaled(product);
    }
    return Optional.empty();
  }

  /** Integers wrap and decimals round in each row, so only a float factor can leave the sum. */
  private Optional<String> scaled(Expr.Operator product) {
    int factors = product.symbol().equals("*") ? 2 : product.symbol().equals("/") ? 1 : 0;
    for (int i = 0; i < factors; i++) {
      Expr measure = product.operands().get(i);
      Expr factor = product.operands().get(1 - i);
      Dependence dependence = lineage.of(site, measure);
      if (dependence.isStable() && dependence.readsMoreThanDay()) {
        String sum = store(Primitive.FLOAT_SUM, lineage.sql(site, measure), false);
        return Optional.of("%s %s (%s)".formatted(sum, product.symbol(), render(factor)));
      }
    }
    return Optional.empty();
  }

  private Optional<String> repeated(Primitive primitive, Value value) {
    return primitive.repeat(value.text(this::render), weight());
  }

  private String store(Primitive primitive, String argument, boolean perDay) {
    String count =
        primitive.hasInverse() && primitive != Primitive.COUNT
            ? store(Primitive.COUNT, argument, false)
            : null;
    String name = Names.of(primitive.label(), primitive.summarize(argument));
    partials.putIfAbsent(name, new DayPart.Partial(name, primitive, argument, count, perDay));
    return name;
  }

  private String render(Expr part) {
    return rest.render(site, part, Rest.Use.MEASURE);
  }

  private boolean isDecidedEarly(Formula test) {
    return isStable(test) && !lineage.isPadded(site);
  }

  private @Nullable Choice firstOpenChoice(Value value) {
    if (!(value instanceof Choice choice)) {
      return null;
    } else if (!choice.tests().stream().allMatch(this::isDecidedEarly)) {
      return choice;
    }
    Choice inThen = firstOpenChoice(choice.then());
    return inThen != null ? inThen : firstOpenChoice(choice.otherwise());
  }

  private int mixedChoices(Value value) {
    if (!(value instanceof Choice choice) || firstOpenChoice(choice) == null) {
      return 0;
    }
    return (choice.tests().stream().anyMatch(this::isDecidedEarly) ? 1 : 0)
        + mixedChoices(choice.then())
        + mixedChoices(choice.otherwise());
  }

  private static Value replace(Value value, Choice old, Value replacement) {
    if (value.equals(old)) {
      return replacement;
    }
    return value instanceof Choice choice
        ? new Choice(
            choice.tests(),
            replace(choice.then(), old, replacement),
            replace(choice.otherwise(), old, replacement))
        : value;
  }
}
