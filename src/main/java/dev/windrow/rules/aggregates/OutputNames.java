package dev.windrow.rules.aggregates;

import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.sql.Expr;
import dev.windrow.sql.SelectItem;
import dev.windrow.sql.Statement;
import java.util.Optional;

/** Keeps the name that an engine makes up for an item without an alias. */
final class OutputNames {
  private OutputNames() {}

  /** Gives a rewritten item its old name, or makes the fix unsafe if that name cannot be known. */
  static void keep(Site site, SelectItem item, FixBuilder fix) {
    if (item.aliases().isEmpty() && (item.name().isPresent() || !goesByPosition(site))) {
      of(site, item)
          .ifPresentOrElse(
              name -> fix.insert(item.span().end(), Snippet.text(" AS ").then(name)), fix::unsafe);
    }
  }

  private static Optional<Snippet> of(Site site, SelectItem item) {
    if (item.expression() instanceof Expr.Column column) {
      return Optional.of(site.lastName(column.span()));
    }
    return site.dialect().isSpark()
        ? Probe.name(site, item.expression())
        : Optional.of(Snippet.text("`_c" + site.select().items().indexOf(item) + "`"));
  }

  private static boolean goesByPosition(Site site) {
    return site.context().model() instanceof Statement.Insert insert
        && !site.block().nested()
        && insert.targets().stream().allMatch(target -> target.table() != null);
  }
}
