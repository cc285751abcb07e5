package dev.windrow.rules;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Column;
import dev.windrow.catalog.Dialect;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.GroupBy;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One SELECT, with the questions that rules ask of it. */
public record Site(RuleContext context, Block block) {
  private static final Pattern LAST_NAME = Pattern.compile("(?U)(`(?:[^`]|``)+`|\\w+)$");

  public static List<Site> all(RuleContext context) {
    return Block.of(context.model(), new Scope(context.catalog())).stream()
        .map(block -> new Site(context, block))
        .toList();
  }

  public static Stream<Expr.Column> columns(Expr expression) {
    return expression
        .subexpressions()
        .filter(Expr.Column.class::isInstance)
        .map(Expr.Column.class::cast);
  }

  /** The column's own name, or that of the struct field that it ends in. */
  public static String name(Expr.Column column) {
    return column.parts().get(column.parts().size() - 1);
  }

  /** Whether an expression is the same for every row. */
  public static boolean isConstant(Expr expression) {
    return Functions.areAllKnown(expression)
        && expression
            .subexpressions()
            .noneMatch(
                part ->
                    part instanceof Expr.Column
                        || part instanceof Expr.Subquery
                        || part instanceof Expr.Star
                        || Functions.isAggregate(part)
                        || Functions.isAnalytic(part));
  }

  public Select select() {
    return block.select();
  }

  public Dialect dialect() {
    return context.dialect();
  }

  public String fingerprint(Node node) {
    return context.statement().fingerprint(node.span());
  }

  /** The user's words on one line, for a message. */
  public String quote(Node node) {
    return context.statement().asWritten(node.span()).replaceAll("\\s+", " ");
  }

  /** What a message calls a relation. */
  public String label(Relation relation) {
    return relation instanceof Relation.Table table
        ? context.statement().asWritten(table.nameSpan())
        : relation.qualifier().orElse("a subquery");
  }

  public boolean hasVariables(Span span) {
    return !context.statement().standInsWithin(span).isEmpty();
  }

  /** The name that ends a column reference, an aliased item or a relation, as it is spelled. */
  public Snippet lastName(Span span) {
    Matcher name = LAST_NAME.matcher(context.sql()).region(span.start(), span.end());
    return Snippet.copy(name.find() ? new Span(name.start(), name.end()) : span);
  }

  /** A line break, and the indentation of the line on which this block starts. */
  public String newLine() {
    int start = select().span().start();
    String before = context.sql().substring(context.sql().lastIndexOf('\n', start) + 1, start);
    return "\n" + before.substring(0, before.length() - before.stripLeading().length());
  }

  public List<Relation.Join> joins() {
    List<Relation.Join> joins = new ArrayList<>();
    addJoins(select().from(), joins);
    return joins;
  }

  /** The stars that stand for columns, as that of {@code count(*)} does not. */
  public Stream<Expr.Star> stars() {
    Set<Span> counted =
        select()
            .walk(Expr.Call.class)
            .filter(call -> call.name().equals("count") && !call.distinct())
            .flatMap(call -> call.arguments().stream().map(Expr::span))
            .collect(toSet());
    return select().items().stream()
        .flatMap(item -> item.expression().subexpressions())
        .filter(part -> part instanceof Expr.Star && !counted.contains(part.span()))
        .map(Expr.Star.class::cast);
  }

  /** The conjuncts of WHERE. */
  public List<Expr> filters() {
    Select.Condition where = select().where();
    return where == null ? List.of() : where.test().conjuncts();
  }

  /** The leaves and lateral views whose columns the block's clauses can name. */
  public List<Node> owners() {
    return Stream.<Node>concat(block.leaves().stream(), select().lateralViews().stream()).toList();
  }

  public Optional<Relation> owner(Expr.Column column) {
    return block
        .scope()
        .resolve(owners(), column)
        .map(reference -> reference.owner() instanceof Relation leaf ? leaf : null);
  }

  /** Whether an expression has columns, and all are known to come from one side. */
  public boolean readsOnly(Expr expression, Relation side) {
    return columns(expression).findAny().isPresent()
        && columns(expression)
            .allMatch(
                column ->
                    owner(column).filter(leaf -> side.span().contains(leaf.span())).isPresent());
  }

  /** Whether WHERE mentions a column of this name that may be the same one. */
  public boolean filtersOn(Expr.Column column) {
    return filters().stream()
        .flatMap(Site::columns)
        .filter(other -> name(other).equals(name(column)))
        .anyMatch(other -> other.parts().size() == 1 || owner(other).equals(owner(column)));
  }

  /** The stored table that a relation names, if it is known. */
  public Optional<CatalogEntry.Table> table(Relation relation) {
    return relation instanceof Relation.Table named
        ? block
            .scope()
            .entry(named.name())
            .map(entry -> entry instanceof CatalogEntry.Table table ? table : null)
        : Optional.empty();
  }

  public TableStatistics statistics(Relation relation) {
    return new TableStatistics(
        table(relation).map(CatalogEntry.Table::properties).orElse(Map.of()));
  }

  public boolean isPartitionColumn(Expr.Column column) {
    return owner(column)
        .flatMap(this::table)
        .filter(table -> Column.names(table.partitionColumns()).contains(name(column)))
        .isPresent();
  }

  /** The item that gives an unqualified name to something other than the column of that name. */
  public Optional<SelectItem> aliasFor(Expr.Column column) {
    return select().items().stream()
        .filter(item -> item.aliases().equals(column.parts()))
        .filter(
            item ->
                !(item.expression() instanceof Expr.Column same && name(same).equals(name(column))))
        .findFirst();
  }

  /**
   * Whether a fix may rebuild the block. It may not where it can see columns of an outer query or
   * be seen by an outer ORDER BY, where its FROM comes first and may be shared, or where it has
   * loose variables.
   */
  public boolean canBeRebuilt() {
    Span from = select().fromSpan();
    return from != null
        && from.start() > select().itemsSpan().start()
        && select().namedWindows().isEmpty()
        && (block.query() == null || block.query().namedWindows().isEmpty())
        && context
            .model()
            .walk()
            .filter(node -> node.span().contains(select().span()))
            .noneMatch(Site::sharesColumns)
        && !hasLooseVariables();
  }

  /** Whether a variable may hold a whole list of columns, or a clause. */
  public boolean hasLooseVariables() {
    return context.statement().standIns().stream().anyMatch(this::mayBeSeveralThings);
  }

  private static boolean sharesColumns(Node outer) {
    return outer instanceof Expr.Subquery
        || outer instanceof Relation.Opaque
        || outer instanceof QueryBody.Opaque
        || (outer instanceof Query query
            && query.body() instanceof Query
            && !query.trailingExpressions().isEmpty());
  }

  private boolean mayBeSeveralThings(ParsedStatement.StandIn standIn) {
    GroupBy groupBy = select().groupBy();
    return standIn.span().of(context.sql()).isBlank()
        || Stream.concat(
                select().items().stream(),
                groupBy == null ? Stream.<Node>empty() : groupBy.expressions().stream())
            .anyMatch(node -> standIn.span().contains(node.span()));
  }

  private static void addJoins(@Nullable Relation relation, List<Relation.Join> joins) {
    if (relation instanceof Relation.Join join) {
      addJoins(join.left(), joins);
      addJoins(join.right(), joins);
      joins.add(join);
    }
  }
}
