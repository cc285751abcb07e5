package dev.windrow.window;

import dev.windrow.catalog.Column;
import dev.windrow.sql.Expr;
import dev.windrow.sql.SortKey;
import dev.windrow.sql.SqlText;
import dev.windrow.window.Value.Choice;
import dev.windrow.window.Value.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The algebra: how each aggregate function is finished from merged primitives. */
final class Aggregates {
  /** Marks an argument that was a DOUBLE all along. */
  static final String DOUBLE = "(%s)";

  private static final String AS_IS = "%s";
  private static final Set<String> INTEGERS = Set.of("tinyint", "smallint", "int", "bigint", "");
  private static final Set<String> FLOATS = Set.of("float", "double", "string");
  private static final Set<String> IGNORE_DUPLICATES =
      Set.of("collect_set", "approx_count_distinct");
  private static final Set<String> DEPEND_ON_ORDER =
      Set.of(
          "any_value",
          "approx_percentile",
          "approx_top_k",
          "first",
          "first_value",
          "histogram_numeric",
          "last",
          "last_value",
          "listagg",
          "mode",
          "percentile_approx",
          "string_agg");

  private final Lineage lineage;
  private final Site site;
  private final Rest rest;
  private final Partials partials;
  private final Probe types;
  private final boolean merges;
  private boolean needsAllDays;
  private boolean needsGrouping;

  /**
   * @param merges false if each group is known to have a single row of state
   */
  Aggregates(
      Lineage lineage, Site site, Rest rest, Partials partials, Probe types, boolean merges) {
    this.lineage = lineage;
    this.site = site;
    this.rest = rest;
    this.partials = partials;
    this.types = types;
    this.merges = merges;
  }

  /** The operands of an expression, but for the star of {@code count(*)}, which reads nothing. */
  static List<Expr> inputs(Expr expression) {
    return expression.operands().stream().skip(isRowCount(expression) ? 1 : 0).toList();
  }

  private static boolean isRowCount(Expr expression) {
    return expression instanceof Expr.Call call
        && call.name().equals("count")
        && !call.distinct()
        && call.arguments().size() == 1
        && call.arguments().get(0) instanceof Expr.Star star
        && star.qualifier().isEmpty();
  }

  /** State holds rows in another order than the source, which users of these would notice. */
  static void requireOrderless(Expr.Call call) {
    if (DEPEND_ON_ORDER.contains(call.name())) {
      throw new Refusal(
          Reason.ORDER_DEPENDENT, call, call.name() + "() depends on the order of rows");
    }
  }

  /** Whether any aggregate asks more of a key's days than which was the last. */
  boolean needsAllDays() {
    return needsAllDays;
  }

  /** Whether any aggregate stays one even if each group has a single row of state. */
  boolean needsGrouping() {
    return needsGrouping;
  }

  void rewrite(Expr.Call call) {
    if (call.distinct() || IGNORE_DUPLICATES.contains(call.name())) {
      needsGrouping = true;
      keepDistinct(call);
      return;
    }
    needsAllDays |= !isLastDay(call);
    String finished = finish(call).orElseThrow(() -> noMerge(call));
    rest.edits().replace(call.span(), finished);
  }

  private Optional<String> finish(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    if (call.hasNullsOption() || arguments.isEmpty()) {
      return Optional.empty();
    } else if (call.name().equals("count")) {
      return count(call, counted(call));
    } else if (arguments.size() != 1 || !call.withinGroup().isEmpty()) {
      return switch (call.name()) {
        case "min_by" -> extremeBy(call, Primitive.MIN_BY);
        case "max_by" -> extremeBy(call, Primitive.MAX_BY);
        case "percentile", "percentile_cont" -> percentile(call);
        default -> Optional.empty();
      };
    }
    return switch (call.name()) {
      case "count_if" -> count(call, Value.where(arguments.get(0), Formula.ONE, Formula.NULL));
      case "sum" -> sum(call);
      case "avg", "mean" -> average(call);
      case "min", "bool_and", "every" -> merged(call, Primitive.MIN, AS_IS);
      case "max", "bool_or", "any", "some" -> merged(call, Primitive.MAX, AS_IS);
      case "bit_and" -> merged(call, Primitive.BIT_AND, AS_IS);
      case "bit_or" -> merged(call, Primitive.BIT_OR, AS_IS);
      case "collect_list", "array_agg" -> merged(call, Primitive.LIST, AS_IS);
      case "var_pop" -> spread(call, AS_IS, 0);
      case "var_samp", "variance" -> spread(call, AS_IS, 1);
      case "stddev_pop" -> spread(call, "sqrt(%s)", 0);
      case "stddev_samp", "stddev", "std" -> spread(call, "sqrt(%s)", 1);
      case "median" -> percentile(call);
      default -> Optional.empty();
    };
  }

  private Value counted(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    if (isRowCount(call)) {
      return Formula.ONE;
    } else if (arguments.size() == 1) {
      return Value.of(arguments.get(0), AS_IS, types);
    }
    List<Formula> present =
        arguments.stream().map(part -> Formula.of(part).inside("(%s) IS NOT NULL")).toList();
    return new Choice(present, Formula.ONE, Formula.NULL);
  }

  private Optional<String> count(Expr.Call call, Value value) {
    return merged(call, Primitive.COUNT, value).map("coalesce(%s, 0L)"::formatted);
  }

  private Optional<String> sum(Expr.Call call) {
    String type = types.type(call.arguments().get(0));
    Optional<String> sum;
    if (INTEGERS.contains(type)) {
      sum = merged(call, Primitive.INTEGER_SUM, AS_IS);
    } else if (FLOATS.contains(type)) {
      sum = merged(call, Primitive.FLOAT_SUM, type.equals("double") ? DOUBLE : AS_IS);
    } else {
      sum = Decimal.of(type).flatMap(decimal -> merged(call, decimal.sum(), AS_IS));
    }
    return sum.map(sql -> typed(call, sql));
  }

  private Optional<String> average(Expr.Call call) {
    String type = types.type(call.arguments().get(0));
    Optional<Decimal> decimal = Decimal.of(type);
    if (decimal.isEmpty() && !INTEGERS.contains(type) && !FLOATS.contains(type)) {
      return Optional.empty();
    }
    Primitive primitive =
        decimal
            .map(Decimal::sum)
            .orElse(FLOATS.contains(type) ? Primitive.FLOAT_SUM : Primitive.WHOLE_SUM);
    // A string that is no number counts as NULL.
    String wrapper = type.equals("string") ? "CAST(%s AS DOUBLE)" : AS_IS;
    Optional<String> sum = merged(call, primitive, wrapper);
    Optional<String> count = merged(call, Primitive.COUNT, wrapper);
    if (sum.isEmpty() || count.isEmpty()) {
      return Optional.empty();
    }
    return (decimal.isPresent()
            ? decimal.get().average(sum.get(), count.get())
            : Optional.of("CAST(%s AS DOUBLE) / nullif(%s, 0)".formatted(sum.get(), count.get())))
        .map(sql -> typed(call, sql));
  }

  private Optional<String> spread(Expr.Call call, String root, int correction) {
    String variance = "IF(wr__m.n > %1$d, wr__m.m2 / (wr__m.n - %1$d), NULL)".formatted(correction);
    return merged(call, Primitive.MOMENTS, "CAST(%s AS DOUBLE)")
        .map(
            sql -> "transform(array(%s), wr__m -> %s)[0]".formatted(sql, root.formatted(variance)));
  }

  private Optional<String> extremeBy(Expr.Call call, Primitive primitive) {
    if (call.arguments().size() != 2) {
      return Optional.empty();
    }
    Formula pair = new Formula("named_struct('v', %s, 'o', %s)", call.arguments());
    return merged(call, primitive, pair).map("(%s).v"::formatted);
  }

  /** The value becomes a key, and its count the frequency that the function itself accepts. */
  private Optional<String> percentile(Expr.Call call) {
    List<Expr> arguments =
        Stream.concat(SortKey.expressions(call.withinGroup()).stream(), call.arguments().stream())
            .toList();
    if (arguments.size() > 2 || call.withinGroup().stream().anyMatch(SortKey::descending)) {
      return Optional.empty();
    }
    needsGrouping = true;
    Function<Expr, String> kept = part -> rest.render(site, part, Rest.Use.MEASURE);
    return Optional.of(
        "percentile(%s, %s, %s)%s"
            .formatted(
                kept.apply(arguments.get(0)),
                arguments.size() == 2 ? kept.apply(arguments.get(1)) : "0.5",
                partials.weight(),
                call.filter() == null ? "" : " FILTER (WHERE " + kept.apply(call.filter()) + ")"));
  }

  private Optional<String> merged(Expr.Call call, Primitive primitive, String wrapper) {
    return merged(call, primitive, Value.of(call.arguments().get(0), wrapper, types));
  }

  private Optional<String> merged(Expr.Call call, Primitive primitive, Value value) {
    Value filtered =
        call.filter() == null ? value : Value.where(call.filter(), value, Formula.NULL);
    return partials
        .contribution(primitive, filtered)
        .map(row -> merges ? primitive.merge(row) : "(" + row + ")");
  }

  private String typed(Expr.Call call, String sql) {
    return types.type(call).isEmpty() ? sql : SqlText.cast(sql, types.type(call));
  }

  private boolean isLastDay(Expr.Call call) {
    return call.name().equals("max")
        && call.filter() == null
        && call.arguments().get(0) instanceof Expr.Column column
        && lineage.of(site, column).isStable()
        && lineage.of(site, column).isPerDay()
        && Column.names(lineage.scan().table().partitionColumns()).stream()
            .anyMatch(name -> SqlText.name(name).equals(lineage.sql(site, column)));
  }

  /** Duplicates do not matter here, so the call stays, over keys. */
  private void keepDistinct(Expr.Call call) {
    List<Expr> conditions = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    if (call.filter() != null) {
      conditions.addAll(call.filter().conjuncts());
    }
    boolean isSimple =
        call.withinGroup().isEmpty()
            && !call.hasNullsOption()
            && (call.arguments().size() == 1 || call.name().equals("count"));
    for (Expr argument : call.arguments()) {
      Value value = Value.of(argument, AS_IS, types);
      if (value instanceof Choice choice && !isKey(argument)) {
        isSimple &=
            choice.otherwise().equals(Formula.NULL)
                && choice.then() instanceof Formula
                && value.formulas().allMatch(formula -> formula.parts().size() <= 1);
        choice.tests().forEach(test -> conditions.addAll(test.parts()));
        choice.then().formulas().forEach(formula -> values.addAll(formula.parts()));
      } else {
        values.add(argument);
      }
    }
    isSimple &= values.stream().allMatch(this::isKey);
    if (isSimple) {
      // NULL in place of any of these keys hides the row, so coarser state may leave them out.
      values.forEach(value -> rest.keep(site, value, Rest.Use.PAYLOAD));
      conditions.forEach(
          test -> rest.keep(site, test, isKey(test) ? Rest.Use.PAYLOAD : Rest.Use.GATE));
    } else {
      call.operands().forEach(operand -> rest.keep(site, operand, Rest.Use.STRUCTURE));
    }
  }

  private boolean isKey(Expr expression) {
    return rest.isKey(lineage.of(site, expression));
  }

  private static Refusal noMerge(Expr.Call call) {
    return new Refusal(Reason.NO_MERGE, call, "this " + call.name() + "() has no exact merge");
  }
}
