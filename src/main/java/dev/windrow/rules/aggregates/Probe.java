package dev.windrow.rules.aggregates;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.catalog.EngineError;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.rules.Types;
import dev.windrow.script.Edits;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks Spark's analyzer about one expression, apart from its statement. */
final class Probe {
  private Probe() {}

  /** The type of an expression whose columns all have known types. */
  static Optional<String> type(Site site, Expr expression) {
    if (hasBareVariable(site, expression)) {
      return Optional.empty();
    }
    Edits columns = new Edits();
    for (Expr.Column column : Site.columns(expression).toList()) {
      Optional<String> type = Types.of(site, column);
      if (type.isEmpty()) {
        return Optional.empty();
      }
      columns.replace(column.span(), SqlText.cast("NULL", type.get()));
    }
    return output(site, "SELECT " + columns.apply(site.context().sql(), expression.span()))
        .map(Column::type);
  }

  /**
   * The name that Spark gives an item without an alias, in backticks. It spells out the item's
   * strings, so a variable in one of those is copied into the name.
   */
  static Optional<Snippet> name(Site site, Expr expression) {
    String sql = site.context().sql();
    if (hasBareVariable(site, expression)
        || !Site.columns(expression).allMatch(column -> isWholeColumn(site, column))) {
      return Optional.empty();
    }
    Edits edits = new Edits();
    Map<String, String> inputs = new LinkedHashMap<>();
    for (Expr.Column column : Site.columns(expression).toList()) {
      edits.replace(
          column.span(), site.lastName(column.span()).render(span -> span.of(sql), text -> text));
      inputs.put(
          SqlText.name(Site.name(column)),
          Types.of(site, column).map(type -> SqlText.cast("NULL", type)).orElse("NULL"));
    }
    List<ParsedStatement.StandIn> variables =
        site.context().statement().standInsWithin(expression.span());
    variables.forEach(variable -> edits.replace(variable.span(), "{}"));
    String query = "SELECT " + edits.apply(sql, expression.span()) + source(inputs);
    return output(site, query)
        .map(column -> "`" + column.name().replace("`", "``") + "`")
        .filter(
            name -> name.split("\\{}", -1).length == variables.size() + 1 && !name.contains(";"))
        .map(
            name ->
                Snippet.fill(
                    name,
                    variables.stream()
                        .map(variable -> Snippet.copy(variable.span()))
                        .toArray(Snippet[]::new)));
  }

  private static String source(Map<String, String> inputs) {
    return inputs.isEmpty()
        ? ""
        : inputs.entrySet().stream()
            .map(input -> input.getValue() + " AS " + input.getKey())
            .collect(
                joining(
                    ", ",
                    " FROM (SELECT ",
                    ") input GROUP BY " + String.join(", ", inputs.keySet())));
  }

  private static boolean isWholeColumn(Site site, Expr.Column column) {
    return column.parts().size() == 1
        || site.block()
            .scope()
            .resolve(site.select(), column)
            .filter(reference -> reference.fields().isEmpty())
            .isPresent();
  }

  /** Whether a variable stands outside quotes, where it may have any type. */
  static boolean hasBareVariable(Site site, Expr expression) {
    List<Span> strings =
        expression
            .subexpressions()
            .filter(
                part ->
                    part instanceof Expr.Literal text && text.kind() == Expr.Literal.Kind.STRING)
            .map(text -> new Span(text.span().start() + 1, text.span().end() - 1))
            .toList();
    return site.context().statement().standInsWithin(expression.span()).stream()
        .anyMatch(
            variable -> strings.stream().noneMatch(string -> string.contains(variable.span())));
  }

  private static Optional<Column> output(Site site, String query) {
    try {
      return site.context().catalog().columnsOf(query).map(columns -> columns.get(0));
    } catch (EngineError cannotStandAlone) {
      return Optional.empty();
    }
  }
}
