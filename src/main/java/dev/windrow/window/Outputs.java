package dev.windrow.window;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Rewrites the clauses of the block that combines a scan's rows: its groups and its outputs. */
final class Outputs {
  private final Lineage lineage;
  private final Site site;
  private final Block block;
  private final Rest rest;
  private final Consumer<Expr.Call> aggregate;
  private final Rest.Use use;
  private final Map<String, Expr> groups = new LinkedHashMap<>();

  /**
   * @param aggregate rewrites one aggregate call
   * @param use of the outputs of a block that does not aggregate
   */
  Outputs(Lineage lineage, Site site, Rest rest, Consumer<Expr.Call> aggregate, Rest.Use use) {
    this.lineage = lineage;
    this.site = site;
    this.block = site.level().block();
    this.rest = rest;
    this.aggregate = aggregate;
    this.use = block.aggregates() ? Rest.Use.STRUCTURE : use;
  }

  /** The expressions that the block groups by, with positions and aliases looked up. */
  List<Expr> groups() {
    return List.copyOf(groups.values());
  }

  /**
   * Rewrites every clause after WHERE.
   *
   * @param editsGroupBy false if the caller removes that clause
   * @param names what the engine calls each output, if anything outside may refer to that
   */
  void rewrite(boolean editsGroupBy, IntFunction<Optional<String>> names) {
    Select select = block.select();
    if (select.groupBy() != null) {
      select.groupBy().expressions().forEach(group -> addGroup(group, editsGroupBy));
    }
    for (int i = 0; i < select.items().size(); i++) {
      int position = i;
      item(select.items().get(i), () -> names.apply(position));
    }
    select.outputExpressions().stream()
        .skip(select.items().size())
        .forEach(expression -> output(expression, false));
    block.trailingExpressions().forEach(expression -> output(expression, true));
  }

  private void item(SelectItem item, Supplier<Optional<String>> engineName) {
    if (item.expression() instanceof Expr.Star star) {
      if (block.aggregates()) {
        throw new Refusal(Reason.UNSUPPORTED_SYNTAX, star, "* stands in a block that aggregates");
      }
      if (Scope.covers(star, site.level().leaf())) {
        for (String name : block.scope().outputs(site.level().leaf()).names()) {
          List<String> qualifier = site.level().leaf().qualifier().stream().toList();
          rest.keep(
              site, Lineage.columnOf(new Expr.Star(star.span(), qualifier, false), name), use);
        }
      }
      return;
    }
    output(item.expression(), false);
    boolean isChanged = rest.edits().overlaps(new Edits().replace(item.span(), ""));
    if (isChanged && item.aliases().isEmpty() && !Functions.isGenerator(item.expression())) {
      item.name()
          .or(engineName)
          .ifPresent(name -> rest.edits().insert(item.span().end(), " AS " + SqlText.name(name)));
    }
  }

  private void addGroup(Expr group, boolean edits) {
    List<SelectItem> named = itemsMeantBy(group);
    named.forEach(item -> groups.put(canonical(item.expression()), item.expression()));
    if (named.isEmpty()) {
      groups.put(canonical(group), group);
      if (edits) {
        rest.keep(site, group, use);
      } else {
        rest.render(site, group, use);
      }
    }
  }

  /** The items that a position, an alias or ALL stands for. A column hides an alias. */
  private List<SelectItem> itemsMeantBy(Expr group) {
    List<SelectItem> items = block.select().items();
    if (group instanceof Expr.Literal position
        && position.value().matches("\\d{1,9}")
        && position.kind() == Expr.Literal.Kind.NUMBER) {
      return items.stream()
          .skip(Math.max(0, Integer.parseInt(position.value()) - 1))
          .limit(1)
          .toList();
    } else if (group instanceof Expr.Column column
        && site.resolve(column).filter(Scope.Reference::certain).isEmpty()) {
      boolean isAll = column.parts().equals(List.of("all"));
      return items.stream()
          .filter(
              item ->
                  isAll
                      ? !holds(item.expression(), Functions::isAggregate)
                      : item.aliases().equals(column.parts()))
          .toList();
    }
    return List.of();
  }

  /**
   * @param aliasesFirst whether the block's own output names hide columns here, as in ORDER BY
   */
  private void output(Expr expression, boolean aliasesFirst) {
    if (Functions.isAggregate(expression)) {
      Expr.Call call = (Expr.Call) expression;
      lineage.purity().requireKnown(call);
      Aggregates.requireOrderless(call);
      aggregate.accept(call);
    } else if (isInput(expression, aliasesFirst)) {
      rest.keep(site, expression, use);
    } else if (expression instanceof Expr.Subquery subquery) {
      // A subquery may aggregate the columns of this block, out of sight.
      if (!rest.correlated(site, subquery).isEmpty()) {
        throw new Refusal(Reason.UNSUPPORTED_SYNTAX, subquery, "a subquery reads the groups");
      }
    } else {
      if (expression instanceof Expr.Call call && mayBeAggregate(call)) {
        lineage.purity().requireKnown(call);
      }
      Aggregates.inputs(expression).forEach(operand -> output(operand, aliasesFirst));
    }
  }

  private boolean mayBeAggregate(Expr.Call call) {
    return !block.aggregates()
        || (!call.arguments().isEmpty() && !holds(call, Functions::isAggregate));
  }

  /** Whether the expression is computed from the block's input, before any grouping. */
  private boolean isInput(Expr expression, boolean aliasesFirst) {
    if (holds(expression, part -> Functions.isAggregate(part) || Functions.isAnalytic(part))
        || (aliasesFirst && holds(expression, this::namesAnOutput))) {
      return false;
    }
    return !block.aggregates() || groups.containsKey(canonical(expression));
  }

  private boolean namesAnOutput(Expr expression) {
    return expression instanceof Expr.Column column
        && block.select().items().stream()
            .anyMatch(item -> item.name().equals(Optional.of(column.parts().get(0))));
  }

  /** The same for two spellings of an expression that differ in case, space or qualifiers. */
  private String canonical(Expr expression) {
    Edits resolved = new Edits();
    for (Expr part : expression.subexpressions().toList()) {
      if (part instanceof Expr.Column column) {
        site.resolve(column)
            .map(to -> SqlText.name(to.owner().span() + to.column() + to.fields()))
            .ifPresent(name -> resolved.replace(column.span(), name));
      }
    }
    return SqlText.normalize(resolved.apply(lineage.text(), expression.span()));
  }

  private static boolean holds(Expr expression, Predicate<Expr> kind) {
    return expression.subexpressions().anyMatch(kind);
  }
}
