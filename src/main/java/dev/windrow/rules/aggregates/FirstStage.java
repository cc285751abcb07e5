package dev.windrow.rules.aggregates;

import static java.util.Objects.requireNonNull;

import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Select;
import dev.windrow.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The inner query of {@link TwoStages}: its outputs, and how each aggregate is made from them. */
final class FirstStage {
  private final Site site;
  private final FixBuilder fix;
  private final @Nullable Distincts distincts;
  private final List<Snippet> items = new ArrayList<>();
  private final List<Snippet> keys = new ArrayList<>();
  private final List<String> valueNames = new ArrayList<>();
  private final Map<String, Optional<String>> merged = new HashMap<>();

  FirstStage(Site site, FixBuilder fix, @Nullable Distincts distincts) {
    this.site = site;
    this.fix = fix;
    this.distincts = distincts;
  }

  /** Groups by a column, which keeps its name. */
  void groupByColumn(Expr.Column column) {
    keys.add(Snippet.copy(column));
    items.add(Snippet.copy(column));
  }

  /** Groups by an expression, and returns its name. */
  String groupBy(Expr key, String role) {
    keys.add(Snippet.copy(key));
    return output(Snippet.copy(key), role);
  }

  void groupByDistinctValue() {
    if (distincts != null) {
      distincts.value().forEach(part -> valueNames.add(groupBy(part, "value")));
    }
  }

  /** What takes an aggregate's place in the second stage; empty if it cannot be split. */
  Optional<String> merge(Expr.Call call) {
    return merged.computeIfAbsent(
        site.fingerprint(call), same -> call.distinct() ? mergeDistinct(call) : mergePlain(call));
  }

  /** Wraps the block's FROM and WHERE, which stay as they are written. */
  void wrapSource(String alias) {
    Select select = site.select();
    Span from = requireNonNull(select.fromSpan());
    String line = site.newLine();
    String inside = line + "  ";
    fix.insert(
        from.start(),
        Snippet.text("(" + inside + "SELECT ")
            .then(Snippet.join("," + inside + "       ", items))
            .then(inside + "FROM "));
    fix.insert(
        select.where() == null ? from.end() : select.where().span().end(),
        Snippet.text(inside + "GROUP BY ")
            .then(Snippet.join(", ", keys))
            .then(line + ") " + alias));
  }

  private Optional<String> mergeDistinct(Expr.Call call) {
    if (distincts == null) {
      return Optional.empty();
    } else if (!distincts.isUnconditional(site, call)) {
      Snippet rows = Snippet.fill("count({})", Snippet.copy(call.arguments().get(0)));
      Expr filter = call.filter();
      String flag =
          output(
              filter == null
                  ? rows
                  : Snippet.fill("{} FILTER (WHERE {})", rows, Snippet.copy(filter)),
              "hits");
      return Optional.of("count(if(" + flag + " > 0, 1, NULL))");
    } else if (valueNames.size() > 1) {
      return Optional.of(
              "count(if(" + String.join(" IS NULL OR ", valueNames) + " IS NULL, NULL, 1))")
          .filter(sql -> call.name().equals("count"));
    }
    return Optional.of(call.name() + "(" + valueNames.get(0) + ")")
        .filter(sql -> Set.of("count", "sum", "avg").contains(call.name()));
  }

  private Optional<String> mergePlain(Expr.Call call) {
    return switch (call.name()) {
      case "count", "count_if" -> Optional.of(count(call));
      case "min", "max" ->
          Optional.of(call.name() + "(" + output(Snippet.copy(call), call.name()) + ")");
      case "sum" -> Optional.of(sum(call));
      case "avg" -> average(call);
      default -> Optional.empty();
    };
  }

  /** A total over no rows counts 0, where the sum of no counts is NULL. */
  private String count(Expr.Call call) {
    String sum = "sum(" + output(Snippet.copy(call), "count") + ")";
    return site.select().groupBy() == null || GroupKeys.hasSets(site)
        ? "coalesce(" + sum + ", 0)"
        : sum;
  }

  /** Each sum adds ten digits to a decimal type, so the second one is cast back. */
  private String sum(Expr.Call call) {
    String sum = "sum(" + output(Snippet.copy(call), "sum") + ")";
    Optional<String> type = SumTypes.ofSum(site, call.arguments().get(0));
    if (type.isEmpty()) {
      fix.unsafe();
    }
    return type.filter(known -> known.startsWith("decimal"))
        .map(decimal -> SqlText.cast(sum, decimal))
        .orElse(sum);
  }

  /** Engines average all but decimals in DOUBLE. A decimal quotient would be rounded twice. */
  private Optional<String> average(Expr.Call call) {
    Expr argument = call.arguments().get(0);
    boolean inDouble =
        call.filter() == null
            && SumTypes.ofSum(site, argument)
                .filter(type -> !type.startsWith("decimal"))
                .isPresent();
    if (!inDouble) {
      return Optional.empty();
    }
    Snippet value = Snippet.fill("CAST({} AS DOUBLE)", Snippet.copy(argument));
    return Optional.of(
        "(sum("
            + output(Snippet.fill("sum({})", value), "sum")
            + ") / sum("
            + output(Snippet.fill("count({})", value), "count")
            + "))");
  }

  private String output(Snippet expression, String role) {
    String name = fix.newName(role);
    items.add(expression.then(" AS " + name));
    return name;
  }
}
