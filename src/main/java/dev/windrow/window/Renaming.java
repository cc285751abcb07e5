package dev.windrow.window;

import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Wraps a query in a SELECT that gives its outputs other names and types, by position. */
final class Renaming {
  private Renaming() {}

  /**
   * The wrapped query, or nothing if its outputs cannot be told apart by name.
   *
   * @param edits further edits to the query
   * @param types the type to cast each output to; empty, as a whole or singly, for no cast
   */
  static Optional<String> of(
      String text,
      QueryBody query,
      Scope scope,
      Edits edits,
      List<String> names,
      List<String> types) {
    Edits all = new Edits().addAll(edits);
    Scope.Outputs outputs = scope.outputs(query);
    List<String> own = new ArrayList<>(outputs.names());
    List<SelectItem> written = firstItems(query);
    if (written.size() == own.size()
        && written.stream().noneMatch(item -> item.expression() instanceof Expr.Star)) {
      for (int i = 0; i < own.size(); i++) {
        boolean isAmbiguous = own.get(i).isEmpty() || own.indexOf(own.get(i)) < i;
        if (isAmbiguous && written.get(i).aliases().isEmpty()) {
          own.set(i, "_c" + i);
          all.insert(written.get(i).span().end(), " AS _c" + i);
        }
      }
    }
    if (!outputs.complete()
        || own.size() != names.size()
        || own.contains("")
        || Set.copyOf(own).size() < own.size()) {
      return Optional.empty();
    }
    List<String> items = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      String column = SqlText.name(own.get(i));
      boolean casts = i < types.size() && !types.get(i).isEmpty();
      items.add(
          (casts ? SqlText.cast(column, types.get(i)) : column)
              + " AS "
              + SqlText.name(names.get(i)));
    }
    return Optional.of(
        "SELECT %s FROM (%s\n) t"
            .formatted(String.join(", ", items), all.apply(text, query.span())));
  }

  private static List<SelectItem> firstItems(QueryBody query) {
    if (query instanceof Query nested) {
      return firstItems(nested.body());
    } else if (query instanceof QueryBody.SetOperation operation) {
      return firstItems(operation.branches().get(0));
    }
    return query instanceof Select select ? select.items() : List.of();
  }
}
