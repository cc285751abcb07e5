package dev.windrow.rules.tables;

import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.Repeatable;
import dev.windrow.rules.RuleContext;
import dev.windrow.script.Span;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Name;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A costly query in a FROM or WITH clause, with its identical copies in the same statement.
 *
 * @param uses how often the statement reads it
 * @param standsAlone whether it reads no CTE from outside, and so means the same anywhere
 */
record Subquery(String fingerprint, List<Query> copies, long uses, boolean standsAlone) {
  /** Outer queries come before those inside them. */
  static List<Subquery> costlyIn(RuleContext context) {
    List<Cte> ctes = context.model().walk(Cte.class).toList();
    List<Relation.Table> tables = context.model().walk(Relation.Table.class).distinct().toList();
    Map<String, List<Node>> same = new LinkedHashMap<>();
    holders(context.model())
        .filter(holder -> isCostly(queryOf(holder)))
        .forEach(
            holder ->
                same.computeIfAbsent(
                        context.statement().fingerprint(queryOf(holder).span()),
                        text -> new ArrayList<>())
                    .add(holder));
    return same.entrySet().stream()
        .map(
            entry ->
                new Subquery(
                    entry.getKey(),
                    entry.getValue().stream().map(Subquery::queryOf).toList(),
                    entry.getValue().stream()
                        .mapToLong(
                            holder ->
                                holder instanceof Cte cte ? countUses(cte, tables.stream()) : 1)
                        .sum(),
                    readsNone(queryOf(entry.getValue().get(0)), ctes)))
        .filter(subquery -> subquery.uses > 0)
        .toList();
  }

  /** Whether it joins, groups or ranks the rows of a table, and gives the same rows each time. */
  static boolean isCostly(Query query) {
    return query
            .walk()
            .anyMatch(
                node ->
                    node instanceof Relation.Join
                        || (node instanceof Select select
                            && (select.groupBy() != null || select.distinct()))
                        || (node instanceof Expr expression && Functions.isAnalytic(expression)))
        && query.walk(Relation.Table.class).findAny().isPresent()
        && Repeatable.is(query);
  }

  Query first() {
    return copies.get(0);
  }

  boolean isRepeatedIn(ParsedStatement other) {
    long size = first().walk().count();
    return !(other.model() instanceof Statement.CreateView)
        && holders(other.model())
            .map(Subquery::queryOf)
            .filter(
                query ->
                    query.walk().count() == size
                        && other.fingerprint(query.span()).equals(fingerprint))
            .anyMatch(query -> readsNone(query, other.model().walk(Cte.class).toList()));
  }

  /** The targets of a multi-insert share one FROM clause, which counts once. */
  private static Stream<Node> holders(Statement statement) {
    Set<Span> seen = new HashSet<>();
    return statement
        .walk()
        .filter(
            node ->
                (node instanceof Cte || node instanceof Relation.Derived) && seen.add(node.span()));
  }

  private static Query queryOf(Node holder) {
    return (Query) holder.children().get(0);
  }

  private static long countUses(Cte cte, Stream<Relation.Table> tables) {
    return tables
        .filter(
            table ->
                table.name().equals(Name.of(cte.name()))
                    && table.span().start() >= cte.span().end())
        .count();
  }

  private static boolean readsNone(Query query, List<Cte> ctes) {
    return ctes.stream()
        .filter(cte -> !query.span().contains(cte.span()))
        .allMatch(cte -> countUses(cte, query.walk(Relation.Table.class)) == 0);
  }
}
