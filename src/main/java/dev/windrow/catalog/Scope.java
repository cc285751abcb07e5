package dev.windrow.catalog;

import dev.windrow.sql.Cte;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.LateralView;
import dev.windrow.sql.Name;
import dev.windrow.sql.Node;
import dev.windrow.sql.Query;
import dev.windrow.sql.QueryBody;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves names at one place in a statement: tables to CTEs or the catalog, columns to owners. */
public final class Scope {
  /** A CTE, with the scope in which its query stands. */
  public record Definition(Cte cte, Scope scope) {}

  /**
   * The names of a relation's columns. An output without a name is the empty string.
   *
   * @param complete false if there may be more
   */
  public record Outputs(List<String> names, boolean complete) {
    static final Outputs UNKNOWN = new Outputs(List.of(), false);
  }

  /**
   * What a column reference means.
   *
   * @param owner a leaf of the FROM clause, a lateral view, or a FULL JOIN that merges the column
   * @param fields the struct fields that follow the column's name
   * @param certain false if the owner is merely the only one that might have such a column
   */
  public record Reference(Node owner, String column, List<String> fields, boolean certain) {}

  private final Catalog catalog;
  private final @Nullable Definition innermost;
  private final IdentityHashMap<Node, Outputs> knownOutputs;

  public Scope(Catalog catalog) {
    this(catalog, null, new IdentityHashMap<>());
  }

  private Scope(
      Catalog catalog, @Nullable Definition innermost, IdentityHashMap<Node, Outputs> known) {
    this.catalog = catalog;
    this.innermost = innermost;
    this.knownOutputs = known;
  }

  /** The scope inside a WITH clause. */
  public Scope with(List<Cte> ctes) {
    Scope scope = this;
    for (Cte cte : ctes) {
      scope = new Scope(catalog, new Definition(cte, scope), knownOutputs);
    }
    return scope;
  }

  /** The CTEs that are visible here, outermost first. */
  public List<Definition> definitions() {
    Deque<Definition> all = new ArrayDeque<>();
    for (Definition next = innermost; next != null; next = next.scope.innermost) {
      all.addFirst(next);
    }
    return List.copyOf(all);
  }

  public Optional<Definition> cte(Name name) {
    for (Definition next = innermost; next != null; next = next.scope.innermost) {
      if (name.parts().equals(List.of(next.cte.name()))) {
        return Optional.of(next);
      }
    }
    return Optional.empty();
  }

  /** The table or view of this name, unless a CTE hides it. */
  public Optional<CatalogEntry> entry(Name name) {
    return cte(name).isPresent() ? Optional.empty() : catalog.lookUp(name);
  }

  /** The columns of a relation, a lateral view or a query that stands in this scope. */
  public Outputs outputs(Node node) {
    Outputs outputs = knownOutputs.get(node);
    if (outputs == null) {
      outputs = findOutputs(node);
      knownOutputs.put(node, outputs);
    }
    return outputs;
  }

  /** Resolves a column in the items, WHERE or GROUP BY of a block. */
  public Optional<Reference> resolve(Select block, Expr.Column column) {
    return resolve(owners(block), column);
  }

  /** Resolves a column in the ON clause of a join. */
  public Optional<Reference> resolve(Relation.Join join, Expr.Column column) {
    return resolve(List.of(join.left(), join.right()), column);
  }

  /** Resolves a column among relations and lateral views. */
  public Optional<Reference> resolve(List<? extends Node> owners, Expr.Column column) {
    List<String> parts = column.parts();
    List<Reference> guesses = new ArrayList<>();
    // As in Spark, the longest qualifier wins.
    for (int qualifiers = Math.min(3, parts.size() - 1); qualifiers >= 0; qualifiers--) {
      List<Reference> found = new ArrayList<>();
      for (Node owner : owners) {
        collect(owner, parts, qualifiers, found);
      }
      Optional<Reference> certain = found.stream().filter(Reference::certain).findFirst();
      if (certain.isPresent()) {
        return certain;
      }
      if (guesses.isEmpty()) {
        guesses = found;
      }
    }
    return guesses.size() == 1 ? Optional.of(guesses.get(0)) : Optional.empty();
  }

  /** The relation and lateral views of a block. */
  public static List<Node> owners(Select block) {
    return Stream.<Node>concat(Stream.ofNullable(block.from()), block.lateralViews().stream())
        .toList();
  }

  /** Whether a star of a block takes in the columns of one of its leaves or lateral views. */
  public static boolean covers(Expr.Star star, Node owner) {
    return star.qualifier().isEmpty() || answersTo(owner, star.qualifier());
  }

  private void collect(Node owner, List<String> parts, int qualifiers, List<Reference> found) {
    String name = parts.get(qualifiers);
    List<String> fields = parts.subList(qualifiers + 1, parts.size());
    if (owner instanceof Relation.Join join) {
      boolean merged = qualifiers == 0 && join.using().contains(name);
      if (merged && join.type() == Relation.Join.Type.FULL) {
        found.add(new Reference(join, name, fields, true));
      } else if (merged && join.type() == Relation.Join.Type.RIGHT) {
        collect(join.right(), parts, qualifiers, found);
      } else {
        collect(join.left(), parts, qualifiers, found);
        if (!merged && showsRight(join)) {
          collect(join.right(), parts, qualifiers, found);
        }
      }
    } else if (qualifiers == 0 || answersTo(owner, parts.subList(0, qualifiers))) {
      Outputs outputs = outputs(owner);
      boolean listed = outputs.names.contains(name);
      if (listed || !outputs.complete) {
        found.add(new Reference(owner, name, fields, listed || qualifiers > 0));
      }
    }
  }

  private static boolean answersTo(Node owner, List<String> qualifier) {
    String last = qualifier.get(qualifier.size() - 1);
    if (owner instanceof LateralView view) {
      return qualifier.size() == 1 && view.alias().equals(last);
    }
    boolean takesDatabase = owner instanceof Relation.Table table && table.alias() == null;
    return owner instanceof Relation relation
        && relation.qualifier().equals(Optional.of(last))
        && (qualifier.size() == 1 || takesDatabase);
  }

  private static boolean showsRight(Relation.Join join) {
    return join.type() != Relation.Join.Type.SEMI && join.type() != Relation.Join.Type.ANTI;
  }

  private Outputs findOutputs(Node node) {
    if (node instanceof Query query) {
      return with(query.ctes()).outputs(query.body());
    } else if (node instanceof QueryBody.SetOperation operation) {
      return outputs(operation.branches().get(0));
    } else if (node instanceof Select select) {
      return concat(select.items().stream().map(item -> itemOutputs(select, item)).toList());
    } else if (node instanceof Relation.Join join) {
      return joinOutputs(join);
    } else if (node instanceof Relation.Table table) {
      return renamed(table.columnAliases(), () -> tableOutputs(table.name()));
    } else if (node instanceof Relation.Derived derived) {
      return renamed(derived.columnAliases(), () -> outputs(derived.query()));
    } else if (node instanceof Relation.Opaque opaque) {
      return renamed(opaque.columnAliases(), () -> Outputs.UNKNOWN);
    } else if (node instanceof LateralView view) {
      return renamed(view.columns(), () -> Outputs.UNKNOWN);
    }
    return Outputs.UNKNOWN;
  }

  private Outputs tableOutputs(Name name) {
    Optional<Definition> defined = cte(name);
    if (defined.isPresent()) {
      Definition found = defined.get();
      return renamed(found.cte.columns(), () -> found.scope.outputs(found.cte.query()));
    }
    return catalog
        .lookUp(name)
        .map(
            entry ->
                new Outputs(
                    Column.names(entry.columns()),
                    entry instanceof CatalogEntry.Table table
                        ? table.complete()
                        : !entry.columns().isEmpty()))
        .orElse(Outputs.UNKNOWN);
  }

  private Outputs joinOutputs(Relation.Join join) {
    Outputs left = outputs(join.left());
    Outputs both = showsRight(join) ? concat(List.of(left, outputs(join.right()))) : left;
    Stream<String> unmerged = both.names.stream().filter(name -> !join.using().contains(name));
    return new Outputs(Stream.concat(join.using().stream(), unmerged).toList(), both.complete);
  }

  private Outputs itemOutputs(Select select, SelectItem item) {
    if (!(item.expression() instanceof Expr.Star star)) {
      return renamed(
          item.aliases(),
          () ->
              Functions.isGenerator(item.expression())
                  ? Outputs.UNKNOWN
                  : new Outputs(List.of(item.name().orElse("")), true));
    }
    List<Outputs> covered =
        owners(select).stream()
            .flatMap(
                owner ->
                    owner instanceof Relation relation && !star.qualifier().isEmpty()
                        ? relation.leaves().stream()
                        : Stream.of(owner))
            .filter(owner -> covers(star, owner))
            .map(this::outputs)
            .toList();
    return covered.isEmpty() || star.hasExceptions() ? Outputs.UNKNOWN : concat(covered);
  }

  private static Outputs renamed(List<String> aliases, Supplier<Outputs> otherwise) {
    return aliases.isEmpty() ? otherwise.get() : new Outputs(aliases, true);
  }

  private static Outputs concat(List<Outputs> parts) {
    return new Outputs(
        parts.stream().flatMap(part -> part.names.stream()).toList(),
        parts.stream().allMatch(Outputs::complete));
  }
}
