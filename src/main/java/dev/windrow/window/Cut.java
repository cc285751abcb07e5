package dev.windrow.window;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.GroupBy;
import dev.windrow.sql.LateralView;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.SqlText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over a scan's path, from the table up, that makes its {@link Split}. */
final class Cut {
  /** How much of the statement a cut may change. */
  enum Mode {
    /** Reduce each day as far as the block that combines the rows allows. */
    REDUCE,
    /** The same, for state that has one row for each group, so that GROUP BY can go. */
    REDUCE_TO_TOTAL,
    /** Keep each row that passes the filters. */
    NARROW
  }

  private final Lineage lineage;
  private final Layout layout;
  private final Mode mode;
  private final boolean editsText;
  private final Supplier<Probe> probe;
  private final Site site;
  private final Level consumer;
  private final @Nullable Ranking ranking;
  private final boolean groups;
  private final Rest rest;
  private final Partials partials;
  private final Set<String> rowFilters = new TreeSet<>(Comparator.comparing(SqlText::normalize));
  private boolean needsAllDays;
  private boolean isOneRowAGroup;

  /**
   * @param editsText false to replace the relation alone, as when another scan of the same block is
   *     split already, or a star would show the columns that a cut adds
   */
  Cut(Lineage lineage, Layout layout, Mode mode, boolean editsText, Supplier<Probe> probe) {
    this.lineage = lineage;
    this.layout = layout;
    this.mode = mode;
    this.editsText = editsText;
    this.probe = probe;
    this.site = lineage.body(lineage.scan().path().size() - 1);
    this.consumer = site.level();
    this.groups = groups(consumer, mode, editsText);
    this.ranking = groups || mode == Mode.NARROW ? null : Ranking.of(consumer).orElse(null);
    this.rest = new Rest(lineage, editsText, !groups || !editsText);
    this.partials = new Partials(lineage, site, rest);
  }

  /** Whether the day part of such a cut has one row for each combination of keys. */
  static boolean groups(Level consumer, Mode mode, boolean editsText) {
    Block block = consumer.block();
    if (consumer.endsInJoin()) {
      return true;
    } else if (block.aggregates()) {
      return mode != Mode.NARROW && editsText;
    }
    return !block.hasAnalytics()
        && (block.select().distinct() || (!block.duplicatesMatter() && block.isPlain()));
  }

  /** Whether a total over the window would have exactly one row for each group of the block. */
  boolean isOneRowAGroup() {
    return isOneRowAGroup;
  }

  /**
   * Makes the split.
   *
   * @param namesMatter whether anything refers to the names of the consumer's outputs
   */
  Split make(boolean namesMatter) {
    List<Level> path = lineage.scan().path();
    for (int depth = 0; depth < path.size(); depth++) {
      keepJoinsAndGenerators(depth, path.get(depth));
    }
    List<Filter> filters = Filter.on(lineage, path.size());
    moveOrKeep(filters);
    for (int depth = 0; depth < path.size() - 1; depth++) {
      keepItemsThatMustStay(lineage.body(depth));
    }
    DayPart.Shape shape = groups ? new DayPart.Grouped() : new DayPart.Narrowed();
    if (!consumer.endsInJoin()) {
      rewriteConsumer(filters, namesMatter);
    }
    if (ranking != null) {
      shape = ranking.apply(lineage, site, rest, layout.dayColumns());
    }
    DayPart dayPart =
        new DayPart(
            lineage.generators().moved(),
            List.copyOf(rowFilters),
            rest.keys(),
            groups ? partials.all() : List.of(),
            shape);
    if (editsText) {
      for (int depth = 0; depth < path.size() - 1; depth++) {
        passOn(lineage.body(depth), dayPart);
      }
    }
    return new Split(
        lineage.scan(),
        layout,
        dayPart,
        rest.dayTests(),
        rest.edits(),
        null,
        needsAllDays,
        groups && editsText);
  }

  private void keepJoinsAndGenerators(int depth, Level level) {
    for (Relation.Join join : level.joins()) {
      Relation side = join.left().span().contains(level.leaf().span()) ? join.left() : join.right();
      Site on = Site.on(depth, level, join);
      Site ours = new Site(depth, level, List.of(side), on.padded());
      for (String name : join.using()) {
        rest.keepByName(ours, new Expr.Column(join.span(), List.of(name)));
      }
    }
    for (LateralView view :
        level.endsInJoin() ? List.<LateralView>of() : level.select().lateralViews()) {
      if (lineage.generators().moves(depth, level, view)) {
        rest.edits().replace(view.span(), "");
      } else if (!Functions.isGenerator(view.generator())) {
        throw Purity.unknown(view, view.generator());
      } else {
        Site before = Site.before(depth, level, view);
        view.arguments().forEach(argument -> rest.keep(before, argument, Rest.Use.STRUCTURE));
      }
    }
  }

  private void moveOrKeep(List<Filter> filters) {
    Set<Span> emptied = new HashSet<>();
    for (Filter filter : filters) {
      if (filter.role() == Filter.Role.ROW) {
        rowFilters.add(lineage.sql(filter.site(), filter.test()));
      }
      Select.Condition where = filter.where();
      if (!filter.leavesRest()) {
        rest.keep(filter.site(), filter.test(), where != null ? Rest.Use.GATE : Rest.Use.STRUCTURE);
      } else if (!editsText) {
        rest.keep(filter.site(), filter.test(), Rest.Use.COVERED);
      } else if (where == null
          || filters.stream()
              .anyMatch(other -> where.equals(other.where()) && !other.leavesRest())) {
        rest.edits().replace(filter.test().span(), "TRUE");
      } else if (emptied.add(where.span())) {
        rest.edits().replace(where.span(), "");
      }
    }
  }

  /** An item that is dropped unseen could be a generator, or an aggregate of the user's own. */
  private void keepItemsThatMustStay(Site below) {
    for (SelectItem item : below.level().select().items()) {
      Expr expression = item.expression();
      if (expression instanceof Expr.Star star) {
        boolean isOfRelations =
            star.qualifier().isEmpty()
                || below.level().block().leaves().stream()
                    .anyMatch(leaf -> Scope.covers(star, leaf));
        if (star.hasExceptions() || !isOfRelations) {
          throw new Refusal(Reason.UNSUPPORTED_SYNTAX, star, "this form of * hides its columns");
        }
      } else if (Functions.isGenerator(expression)
          || expression.walk(Expr.Subquery.class).findAny().isPresent()
          || (item.name().isEmpty() && !editsText)) {
        rest.keepItem(below, item, Rest.Use.STRUCTURE);
      } else if (!editsText || !lineage.of(below, expression).readsTable()) {
        rest.keepItem(below, item, Rest.Use.COVERED);
      } else {
        expression.walk(Expr.Call.class).forEach(lineage.purity()::requireKnown);
      }
    }
  }

  private void rewriteConsumer(List<Filter> filters, boolean namesMatter) {
    Block block = consumer.block();
    boolean merges = mode != Mode.REDUCE_TO_TOTAL;
    Aggregates aggregates =
        groups && block.aggregates()
            ? new Aggregates(lineage, site, rest, partials, probe.get(), merges)
            : null;
    Outputs outputs =
        new Outputs(
            lineage,
            site,
            rest,
            aggregates != null ? aggregates::rewrite : this::keepAggregate,
            ranking != null ? Rest.Use.PAYLOAD : Rest.Use.STRUCTURE);
    outputs.rewrite(
        merges, position -> namesMatter ? probe.get().name(position) : Optional.empty());
    if (aggregates != null) {
      needsAllDays = aggregates.needsAllDays();
      isOneRowAGroup =
          !aggregates.needsGrouping()
              && filters.stream().allMatch(Filter::leavesRest)
              && groupsByKeysAlone(outputs.groups());
    }
    if (!merges) {
      Select select = block.select();
      rest.edits().replace(requireNonNull(select.groupBy()).span(), "");
      if (select.having() != null) {
        int start = select.having().span().start();
        rest.edits().replace(new Span(start, start + "HAVING".length()), "WHERE");
      }
    }
  }

  private void keepAggregate(Expr.Call call) {
    Aggregates.inputs(call).forEach(operand -> rest.keep(site, operand, Rest.Use.STRUCTURE));
  }

  private boolean groupsByKeysAlone(List<Expr> groupedBy) {
    Select select = consumer.select();
    boolean multipliesRows =
        lineage.scan().path().stream()
            .map(Level::select)
            .anyMatch(
                block ->
                    block.from() instanceof Relation.Join
                        || !block.lateralViews().isEmpty()
                        || block.items().stream()
                            .map(SelectItem::expression)
                            .anyMatch(Functions::isGenerator));
    return !multipliesRows
        && select.groupBy() != null
        && select.groupBy().kind() == GroupBy.Kind.PLAIN
        && (select.having() == null || onlyAggregatesReadColumns(select.having().test()))
        && rest.dayTests().tests().isEmpty()
        && groupedBy.stream().allMatch(group -> rest.isKey(lineage.of(site, group)))
        && groupedBy.stream()
            .map(group -> SqlText.normalize(lineage.sql(site, group)))
            .collect(toSet())
            .equals(rest.keys().stream().map(key -> SqlText.normalize(key.sql())).collect(toSet()))
        && !groupedBy.isEmpty();
  }

  /** HAVING sees the block's aliases, and the WHERE that would replace it does not. */
  private static boolean onlyAggregatesReadColumns(Expr test) {
    return Functions.isAggregate(test)
        || (!(test instanceof Expr.Column)
            && test.operands().stream().allMatch(Cut::onlyAggregatesReadColumns));
  }

  /** Drops the items that nothing needs from a block below the consumer, and adds the new ones. */
  private void passOn(Site below, DayPart dayPart) {
    List<String> added = new ArrayList<>(rest.addedItems(below.depth()));
    if (!below.level().hasStarOverLeaf()) {
      dayPart.columns().stream()
          .filter(column -> column.startsWith(Names.PREFIX))
          .filter(
              column ->
                  below.level().select().items().stream()
                      .noneMatch(item -> item.name().equals(Optional.of(column))))
          .forEach(added::add);
    }
    List<SelectItem> items = below.level().select().items();
    for (int i = 0; i < items.size(); i++) {
      SelectItem item = items.get(i);
      boolean stays = item.expression() instanceof Expr.Star || rest.needs(item);
      if (i + 1 < items.size()) {
        if (!stays) {
          rest.edits().replace(new Span(item.span().start(), items.get(i + 1).span().start()), "");
        }
      } else if (stays) {
        added.forEach(column -> rest.edits().insert(item.span().end(), ", " + column));
      } else {
        rest.edits().replace(item.span(), added.isEmpty() ? "NULL" : String.join(", ", added));
      }
    }
  }
}
