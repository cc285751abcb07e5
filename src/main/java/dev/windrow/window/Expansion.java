package dev.windrow.window;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Block;
import dev.windrow.catalog.CatalogEntry;
import dev.windrow.catalog.Scope;
import dev.windrow.script.Edits;
import dev.windrow.script.MappedText;
import dev.windrow.script.Span;
import dev.windrow.sql.Cte;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Name;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SqlParser;
import dev.windrow.sql.Statement;
import dev.windrow.sql.SyntaxError;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Restates a statement so that each scan stands in one tree with the block that combines it. */
final class Expansion {
  private static final int MAX_ROUNDS = 64;
  private static final int MAX_GROWTH = 1 << 20;

  private final Purity purity;

  Expansion(Purity purity) {
    this.purity = purity;
  }

  List<Splitter> of(MappedText text) {
    Statement statement = SqlParser.statement(text.text());
    if (statement instanceof Statement.Other || statement instanceof Statement.CreateView) {
      return List.of();
    } else if (text.text().toLowerCase(Locale.ROOT).contains(Names.PREFIX)) {
      throw new Refusal(
          Reason.UNSUPPORTED_SYNTAX, statement, "names with " + Names.PREFIX + " are Windrow's");
    } else if (statement instanceof Statement.Insert insert && insert.targets().size() > 1) {
      return branches(text, insert);
    }
    return List.of(expand(text, statement));
  }

  private Splitter expand(MappedText original, Statement parsed) {
    MappedText text = original;
    Statement statement = parsed;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<Block> blocks = Block.of(statement, new Scope(purity.catalog()));
      Edits edits = new Inlining(text.text(), purity.catalog()).in(blocks);
      if (edits.isEmpty()) {
        edits =
            new UnionPushdown(new Splitter(text, statement, purity), purity.catalog()).in(blocks);
      }
      MappedText next = text.with(edits);
      if (edits.isEmpty() || next.text().length() > original.text().length() + MAX_GROWTH) {
        break;
      }
      try {
        statement = SqlParser.statement(next.text());
        text = next;
      } catch (SyntaxError tooDeep) {
        break;
      }
    }
    return new Splitter(text, statement, purity);
  }

  /** {@code FROM t INSERT ... INSERT ...} as one statement for each target. */
  private List<Splitter> branches(MappedText text, Statement.Insert insert) {
    List<Splitter> branches = new ArrayList<>();
    for (Statement.Insert.Target target : insert.targets()) {
      if (!(target.query().body() instanceof Select select) || select.fromSpan() == null) {
        throw new Refusal(Reason.UNSUPPORTED_SYNTAX, target.query(), "a branch runs a script");
      }
      Span from = select.fromSpan();
      List<Cte> ctes = insert.ctes();
      int afterCtes = ctes.isEmpty() ? 0 : ctes.get(ctes.size() - 1).span().end();
      MappedText branch =
          text.with(
              new Edits()
                  .replace(new Span(afterCtes, target.span().start()), "\n")
                  .insert(select.itemsSpan().end(), "\nFROM ")
                  .copy(Span.at(select.itemsSpan().end()), from, text.text())
                  .insert(select.itemsSpan().end(), "\n")
                  .replace(new Span(target.span().end(), text.text().length()), ""));
      branches.add(expand(branch, SqlParser.statement(branch.text())));
    }
    branches.forEach(branch -> requireIndependent(branch.statement(), insert));
    return branches;
  }

  /** Run one by one, a branch would see what an earlier one wrote, or draw other random rows. */
  private void requireIndependent(Statement branch, Statement.Insert insert) {
    Set<String> written =
        insert.targets().stream()
            .flatMap(target -> Stream.ofNullable(target.table()))
            .map(Name::last)
            .collect(toSet());
    boolean mayReadTarget =
        branch
            .walk(Relation.Table.class)
            .anyMatch(
                table ->
                    written.contains(table.name().last())
                        || purity.catalog().lookUp(table.name()).orElse(null)
                            instanceof CatalogEntry.View);
    if (mayReadTarget || !Functions.areAllKnown(branch)) {
      throw new Refusal(
          Reason.UNSUPPORTED_SYNTAX,
          insert,
          "the branches of the multi-insert may depend on each other");
    }
  }
}
