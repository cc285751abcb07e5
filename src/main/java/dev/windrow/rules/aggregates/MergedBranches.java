package dev.windrow.rules.aggregates;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.rules.Types;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SelectItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Neighbouring branches of a UNION ALL as one block with GROUPING SETS. The first branch is edited
 * and the others are removed.
 */
final class MergedBranches {
  /** Hive numbers the sets by the bits of an int, and refuses distincts in more than 30 sets. */
  private static final int MOST = 30;

  private final List<Grouping> branches;
  private final Site first;
  private final Map<String, Expr.Column> keys;

  MergedBranches(List<Grouping> branches) {
    this.branches = branches;
    this.first = branches.get(0).site();
    this.keys = Grouping.allKeys(branches);
  }

  /** A total stays apart: over no rows it gives a row, and the empty grouping set may not. */
  static boolean canHold(Grouping branch) {
    Select select = branch.site().select();
    return !branch.keys().isEmpty()
        && !select.distinct()
        && select.having() == null
        && select.qualify() == null
        && select.hints().isEmpty()
        && branch.site().block().isPlain()
        && !branch.site().block().hasAnalytics()
        && select.items().stream().allMatch(item -> standsAlone(branch, item.expression()))
        && branch.site().canBeRebuilt();
  }

  boolean isPossible() {
    return branches.size() <= MOST
        && keys.size() <= MOST
        && branches.stream().map(branch -> branch.site().select().items().size()).distinct().count()
            == 1
        && Grouping.canShareScan(branches);
  }

  Fix fix() {
    FixBuilder fix = new FixBuilder(first);
    List<SelectItem> items = first.select().items();
    for (int position = 0; position < items.size(); position++) {
      mergeItem(position, fix);
    }
    List<Snippet> sets =
        branches.stream().map(branch -> Snippet.fill("({})", list(branch.keys()))).toList();
    // Hive needs the list of keys before GROUPING SETS.
    fix.replace(
        requireNonNull(first.select().groupBy()).span(),
        Snippet.fill("GROUP BY {} GROUPING SETS ({})", list(keys), Snippet.join(", ", sets)));
    Select last = branches.get(branches.size() - 1).site().select();
    return fix.delete(new Span(first.select().span().end(), last.span().end())).build();
  }

  /** Whether all that an item reads outside its aggregates is keys, and not other items. */
  private static boolean standsAlone(Grouping branch, Expr expression) {
    if (expression instanceof Expr.Column column) {
      return branch.keys().containsKey(Site.name(column));
    }
    return Functions.isAggregate(expression)
        || (!(expression instanceof Expr.Star
                || expression instanceof Expr.Subquery
                || Functions.isGenerator(expression))
            && expression.operands().stream().allMatch(operand -> standsAlone(branch, operand)));
  }

  private void mergeItem(int position, FixBuilder fix) {
    Map<String, List<Grouping>> byValue = new LinkedHashMap<>();
    branches.stream()
        .filter(branch -> !Outcomes.isNull(item(branch, position)))
        .forEach(
            branch ->
                byValue
                    .computeIfAbsent(
                        first.fingerprint(item(branch, position)), same -> new ArrayList<>())
                    .add(branch));
    List<List<Grouping>> users = List.copyOf(byValue.values());
    if (users.isEmpty() || users.get(0).size() == branches.size()) {
      return;
    }
    Expr value = item(users.get(0).get(0), position);
    boolean isOwnKey =
        users.size() == 1 && value instanceof Expr.Column key && isNullElsewhere(key, users.get(0));
    SelectItem item = first.select().items().get(position);
    if (isOwnKey && value.equals(item.expression())) {
      return;
    }
    if (users.size() > 1 && !haveOneType(users, position)) {
      fix.unsafe();
    }
    fix.replace(item.expression().span(), isOwnKey ? Snippet.copy(value) : choice(users, position));
    OutputNames.keep(first, item, fix);
  }

  /**
   * Whether the engine blanks a key in just the branches that do not show it. Hive fails to where
   * it knows the key to be constant, as after {@code WHERE k = 'c'}, here or in a subquery.
   */
  private boolean isNullElsewhere(Expr.Column key, List<Grouping> showing) {
    Relation from = first.select().from();
    return branches.stream().filter(branch -> branch.keys().containsKey(Site.name(key))).count()
            == showing.size()
        && from != null
        && first.table(from).isPresent()
        && !first.filtersOn(key);
  }

  /** CASE and UNION ALL need not bring different types together in the same way. */
  private boolean haveOneType(List<List<Grouping>> users, int position) {
    Set<Optional<String>> types =
        users.stream().map(same -> typeOf(item(same.get(0), position))).collect(toSet());
    return types.size() == 1 && !types.contains(Optional.empty());
  }

  private Optional<String> typeOf(Expr value) {
    if (Probe.hasBareVariable(first, value)) {
      return Optional.empty();
    }
    return value instanceof Expr.Literal number
            && number.kind() == Expr.Literal.Kind.NUMBER
            && number.value().matches("-?\\d{1,9}")
        ? Optional.of("int")
        : Types.of(first, value);
  }

  private Snippet choice(List<List<Grouping>> users, int position) {
    Snippet choice = Snippet.text("CASE");
    for (List<Grouping> same : users) {
      Snippet test = Snippet.join(" OR ", same.stream().map(this::isRowOf).toList());
      choice =
          choice.then(
              Snippet.fill(" WHEN {} THEN {}", test, Snippet.copy(item(same.get(0), position))));
    }
    return choice.then(" END");
  }

  /** A row is a branch's if its set has that branch's keys, and none that a wider set adds. */
  private Snippet isRowOf(Grouping branch) {
    Set<String> own = branch.keys().keySet();
    List<Grouping> wider =
        branches.stream().filter(other -> other.keys().keySet().containsAll(own)).toList();
    return Snippet.join(
        " AND ",
        Grouping.allKeys(wider).entrySet().stream()
            .map(
                key ->
                    Snippet.fill(
                        "grouping({}) = " + (own.contains(key.getKey()) ? 0 : 1),
                        Snippet.copy(key.getValue())))
            .toList());
  }

  private static Expr item(Grouping branch, int position) {
    return branch.site().select().items().get(position).expression();
  }

  private static Snippet list(Map<String, Expr.Column> columns) {
    return Snippet.join(", ", columns.values().stream().map(Snippet::copy).toList());
  }
}
