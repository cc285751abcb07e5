package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Catalog;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.script.Span;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Select;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks the engine for the names and types in an aggregating block, in one analysis. */
final class Probe {
  private final List<Column> outputs;
  private final Map<Span, String> types = new HashMap<>();

  /** Finds the types of the block's aggregates, of their arguments and of the branches in those. */
  Probe(String text, Block block, Catalog catalog) {
    Map<Span, String> asked = new LinkedHashMap<>();
    block.outputExpressions().stream()
        .flatMap(Expr::subexpressions)
        .filter(Functions::isAggregate)
        .map(Expr.Call.class::cast)
        .forEach(
            call -> {
              asked.put(call.span(), call.span().of(text));
              call.arguments().stream()
                  .flatMap(Value::withBranches)
                  .filter(argument -> !(argument instanceof Expr.Star))
                  .forEach(
                      value -> asked.put(value.span(), "first(" + value.span().of(text) + ")"));
            });
    Select select = block.select();
    Edits extended = new Edits();
    asked.values().forEach(item -> extended.insert(select.itemsSpan().end(), ", " + item));
    Span whole =
        block.query() == null ? select.span() : select.span().through(block.query().span());
    List<Column> columns =
        catalog
            .columnsOf(within(block.scope(), text, extended.apply(text, whole)))
            .orElse(List.of());
    int own = Math.max(0, columns.size() - asked.size());
    this.outputs = columns.subList(0, own);
    List<Span> spans = List.copyOf(asked.keySet());
    for (int i = own; i < columns.size(); i++) {
      types.put(spans.get(i - own), columns.get(i).type());
    }
  }

  /** A query, with the CTEs of a scope in front of it. */
  static String within(Scope scope, String text, String query) {
    return Cte.before(
        query, scope.definitions().stream().map(Scope.Definition::cte).toList(), text);
  }

  /** Empty if the schema is not known. */
  String type(Expr expression) {
    return types.getOrDefault(expression.span(), "");
  }

  /** The name that the engine gives an output. */
  Optional<String> name(int position) {
    return outputs.stream().skip(position).findFirst().map(Column::name);
  }
}
