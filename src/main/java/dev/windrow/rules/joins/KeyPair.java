package dev.windrow.rules.joins;

import dev.windrow.rules.Site;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Relation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An equality between columns of two relations. */
record KeyPair(Expr test, Key left, Key right) {
  /** A column and the relation that it comes from. */
  record Key(Expr.Column column, Relation owner) {
    boolean isSameAs(Key other) {
      return owner.span().equals(other.owner.span())
          && Site.name(column).equals(Site.name(other.column));
    }
  }

  /** The pairs in a join's ON clause, each with its columns in the order of the join's sides. */
  static List<KeyPair> of(Site site, Relation.Join join) {
    return among(site, tests(join)).stream()
        .flatMap(pair -> Stream.of(pair, pair.flipped()))
        .filter(
            pair ->
                join.left().span().contains(pair.left.owner.span())
                    && join.right().span().contains(pair.right.owner.span()))
        .toList();
  }

  static List<KeyPair> among(Site site, List<Expr> tests) {
    return tests.stream().flatMap(test -> read(site, test).stream()).toList();
  }

  /** The conjuncts of a join's ON clause. */
  static List<Expr> tests(Relation.Join join) {
    return join.on() == null ? List.of() : join.on().conjuncts();
  }

  KeyPair flipped() {
    return new KeyPair(test, /* left= */ right, /* right= */ left);
  }

  private static Optional<KeyPair> read(Site site, Expr test) {
    if (!(test instanceof Expr.Operator equality) || !equality.symbol().equals("=")) {
      return Optional.empty();
    }
    List<Key> keys =
        equality.operands().stream().flatMap(operand -> key(site, operand).stream()).toList();
    return keys.size() == 2 && !keys.get(0).owner.span().equals(keys.get(1).owner.span())
        ? Optional.of(new KeyPair(test, keys.get(0), keys.get(1)))
        : Optional.empty();
  }

  private static Optional<Key> key(Site site, Expr operand) {
    return operand instanceof Expr.Column column
        ? site.block()
            .scope()
            .resolve(site.owners(), column)
            .filter(reference -> reference.fields().isEmpty())
            .map(
                reference ->
                    reference.owner() instanceof Relation owner ? new Key(column, owner) : null)
        : Optional.empty();
  }
}
