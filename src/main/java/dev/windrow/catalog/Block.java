package dev.windrow.catalog;

import dev.windrow.sql.Cte;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT and its place in a statement.
 *
 * @param query the query whose body it is, which holds its ORDER BY and LIMIT; null for a bare
 *     branch of a set operation
 * @param parent set if the block's rows reach another block's FROM clause unchanged
 * @param nested whether it is inside any FROM clause or CTE
 * @param duplicatesMatter false under IN, EXISTS, or a set operation without ALL
 */
public record Block(
    Select select,
    @Nullable Query query,
    Scope scope,
    @Nullable Parent parent,
    boolean nested,
    boolean duplicatesMatter) {
  /** The block above, and the relation by which it reads this one. */
  public record Parent(Block block, Relation.Derived relation) {}

  /** Every block that a statement or query uses, parents first. Unused CTEs are left out. */
  public static List<Block> of(Node root, Scope scope) {
    Finder finder = new Finder();
    finder.visit(root, scope, new Place(null, false, true));
    return finder.blocks;
  }

  public List<Relation> leaves() {
    return select.from() == null ? List.of() : select.from().leaves();
  }

  /** The expressions that are evaluated after grouping, ORDER BY among them. */
  public List<Expr> outputExpressions() {
    return Stream.concat(select.outputExpressions().stream(), trailingExpressions().stream())
        .toList();
  }

  public List<Expr> trailingExpressions() {
    return query == null ? List.of() : query.trailingExpressions();
  }

  public boolean aggregates() {
    return select.groupBy() != null || select.having() != null || has(Functions::isAggregate);
  }

  public boolean hasAnalytics() {
    return has(Functions::isAnalytic);
  }

  /** Whether it is not ordered, arranged or limited. */
  public boolean isPlain() {
    return query == null || query.isPlain();
  }

  /** Whether it treats each input row by itself. */
  public boolean isRowByRow() {
    return isPlain() && !select.distinct() && !aggregates() && !hasAnalytics();
  }

  private boolean has(Predicate<Expr> kind) {
    return outputExpressions().stream().flatMap(Expr::subexpressions).anyMatch(kind);
  }

  private record Place(@Nullable Parent parent, boolean nested, boolean duplicatesMatter) {}

  private static final class Finder {
    private final List<Block> blocks = new ArrayList<>();
    private final Set<Cte> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    void visit(Node node, Scope scope, Place place) {
      Place apart = new Place(null, place.nested, true);
      if (node instanceof Statement.Insert insert) {
        insert.targets().forEach(target -> visit(target.query(), scope.with(insert.ctes()), place));
      } else if (node instanceof Query query) {
        Scope inner = scope.with(query.ctes());
        if (query.body() instanceof Select select) {
          add(select, query, inner, place);
        } else {
          visit(query.body(), inner, query.isPlain() ? place : apart);
        }
        query.trailingExpressions().forEach(expression -> visit(expression, inner, apart));
      } else if (node instanceof Select select) {
        add(select, null, scope, place);
      } else if (node instanceof QueryBody.SetOperation operation) {
        Place branch = new Place(null, place.nested, operation.all());
        operation.branches().forEach(body -> visit(body, scope, branch));
      } else if (node instanceof Expr.Operator test
          && Set.of("in", "not in", "exists").contains(test.symbol())
          && test.operands().get(test.operands().size() - 1) instanceof Expr.Subquery subquery
          && test.operands().size() <= 2) {
        test.operands()
            .subList(0, test.operands().size() - 1)
            .forEach(operand -> visit(operand, scope, apart));
        visit(subquery.query(), scope, new Place(null, place.nested, false));
      } else if (node instanceof Relation.Table table) {
        scope
            .cte(table.name())
            .filter(found -> !found.cte().recursive() && visited.add(found.cte()))
            .ifPresent(found -> visit(found.cte(), found.scope(), new Place(null, true, true)));
      } else {
        node.children().forEach(child -> visit(child, scope, apart));
      }
    }

    private void add(Select select, @Nullable Query query, Scope scope, Place place) {
      Block block =
          new Block(select, query, scope, place.parent, place.nested, place.duplicatesMatter);
      blocks.add(block);
      select.children().forEach(child -> visitInside(block, child));
    }

    private void visitInside(Block block, Node node) {
      if (node instanceof Relation.Join join) {
        join.children().forEach(child -> visitInside(block, child));
      } else if (node instanceof Relation.Derived derived) {
        visit(derived.query(), block.scope, new Place(new Parent(block, derived), true, true));
      } else {
        visit(node, block.scope, new Place(null, block.nested || node instanceof Relation, true));
      }
    }
  }
}
