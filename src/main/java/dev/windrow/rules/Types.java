package dev.windrow.rules;

import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Scope;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The types of columns, followed through subqueries and CTEs to the tables that declare them. */
public final class Types {
  private static final Set<String> INTEGERS =
      Set.of("tinyint", "smallint", "int", "integer", "bigint", "long");

  private Types() {}

  public static boolean isInteger(String type) {
    return INTEGERS.contains(type);
  }

  public static boolean isFloating(String type) {
    return type.equals("float") || type.equals("double");
  }

  public static boolean isNumber(String type) {
    return isInteger(type) || isFloating(type) || type.startsWith("decimal");
  }

  public static boolean isText(String type) {
    return type.equals("string") || type.startsWith("varchar") || type.startsWith("char");
  }

  /** Known for declared columns, casts, strings and counts, on which all engines agree. */
  public static Optional<String> of(Site site, Expr expression) {
    return of(site.block().scope(), site.owners(), expression);
  }

  /** The type of one column of a relation in a block's FROM clause. */
  public static Optional<String> of(Site site, Relation relation, String column) {
    return of(
        site.block().scope(), List.of(relation), new Expr.Column(relation.span(), List.of(column)));
  }

  private static Optional<String> of(Scope scope, List<Node> owners, Expr expression) {
    if (expression instanceof Expr.Cast cast) {
      return Optional.of(cast.type());
    } else if (expression instanceof Expr.Literal literal
        && literal.kind() == Expr.Literal.Kind.STRING) {
      return Optional.of("string");
    } else if (expression instanceof Expr.Call call && call.name().equals("count")) {
      return Optional.of("bigint");
    } else if (expression instanceof Expr.Call call && isTextFunction(call)) {
      return Optional.of("string");
    } else if (expression instanceof Expr.Column column) {
      return scope
          .resolve(owners, column)
          .filter(reference -> reference.certain() && reference.fields().isEmpty())
          .flatMap(reference -> ofOutput(scope, reference.owner(), reference.column()));
    }
    return Optional.empty();
  }

  private static boolean isTextFunction(Expr.Call call) {
    return Set.of(
            "concat_ws",
            "get_json_object",
            "lower",
            "lpad",
            "regexp_extract",
            "regexp_replace",
            "rpad",
            "upper")
        .contains(call.name());
  }

  private static Optional<String> ofOutput(Scope scope, Node source, String name) {
    if (source instanceof Relation.Table table && table.columnAliases().isEmpty()) {
      Optional<Scope.Definition> cte = scope.cte(table.name());
      return cte.isEmpty()
          ? scope.entry(table.name()).flatMap(entry -> declared(entry, name))
          : cte.filter(found -> found.cte().columns().isEmpty())
              .flatMap(found -> ofOutput(found.scope(), found.cte().query(), name));
    } else if (source instanceof Relation.Derived derived && derived.columnAliases().isEmpty()) {
      return ofOutput(scope, derived.query(), name);
    } else if (source instanceof Query query) {
      return ofOutput(scope.with(query.ctes()), query.body(), name);
    } else if (source instanceof Select select) {
      return select.items().stream()
          .flatMap(item -> supplier(item, name).stream())
          .flatMap(expression -> of(scope, Scope.owners(select), expression).stream())
          .findFirst();
    }
    return Optional.empty();
  }

  /** The expression by which an item may give the column of this name. */
  public static Optional<Expr> supplier(SelectItem item, String name) {
    return item.expression() instanceof Expr.Star star && !star.hasExceptions()
        ? Optional.of(
            new Expr.Column(
                star.span(), Stream.concat(star.qualifier().stream(), Stream.of(name)).toList()))
        : item.name().filter(name::equals).map(same -> item.expression());
  }

  /** The types of a table without DDL are guesses, and no fix may rest on those. */
  private static Optional<String> declared(CatalogEntry entry, String name) {
    return entry instanceof CatalogEntry.Table table && !table.complete()
        ? Optional.empty()
        : entry.columns().stream()
            .filter(column -> column.name().equals(name) && !column.type().isEmpty())
            .map(Column::type)
            .findFirst();
  }
}
