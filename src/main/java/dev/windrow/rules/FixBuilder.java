package dev.windrow.rules;

import static java.util.Objects.requireNonNull;

import dev.windrow.script.Lexeme;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Gathers the changes of a fix, and keeps the comments of the text that they replace. */
public final class FixBuilder {
  private final Site site;
  private final List<Fix.Change> changes = new ArrayList<>();
  private final Set<String> givenNames = new HashSet<>();
  private boolean safe = true;

  public FixBuilder(Site site) {
    this.site = site;
  }

  public FixBuilder replace(Span span, Snippet sql) {
    changes.add(new Fix.Change(span, sql));
    return this;
  }

  public FixBuilder insert(int offset, Snippet sql) {
    return replace(Span.at(offset), sql);
  }

  public FixBuilder delete(Span span) {
    return replace(span, Snippet.EMPTY);
  }

  public FixBuilder unsafe() {
    safe = false;
    return this;
  }

  /** Adds a test to the WHERE clause of a block, which gets one if it has none. */
  public FixBuilder addFilter(Site target, Snippet test) {
    Select.Condition where = target.select().where();
    if (where == null) {
      return insert(
          requireNonNull(target.select().fromSpan()).end(),
          Snippet.text(target.newLine() + "WHERE ").then(test));
    }
    boolean inParentheses = where.test().span().end() < where.span().end();
    if (isOr(where.test()) && !inParentheses) {
      insert(where.test().span().start(), Snippet.text("("));
      insert(where.test().span().end(), Snippet.text(")"));
    }
    return insert(where.span().end(), Snippet.text(" AND ").then(test));
  }

  /** A copy of a test that can stand beside AND. */
  public static Snippet conjunct(Expr test) {
    return isOr(test) ? Snippet.fill("({})", Snippet.copy(test)) : Snippet.copy(test);
  }

  public static Snippet conjunction(List<Expr> tests) {
    return Snippet.join(" AND ", tests.stream().map(FixBuilder::conjunct).toList());
  }

  /** A name that the statement does not use, such as {@code wr_sum} or {@code wr_sum2}. */
  public String newName(String role) {
    String statement = site.context().sql().toLowerCase(Locale.ROOT);
    String name = "wr_" + role;
    for (int number = 2; statement.contains(name) || !givenNames.add(name); number++) {
      name = "wr_" + role + number;
    }
    return name;
  }

  public boolean touches(Span span) {
    return changes.stream().anyMatch(change -> span.contains(change.span()));
  }

  public Fix build() {
    return new Fix(safe, changes.stream().map(this::withComments).toList());
  }

  private Fix.Change withComments(Fix.Change change) {
    int offset = change.span().start();
    Snippet comments = Snippet.EMPTY;
    for (Lexeme lexeme : Lexeme.scan(change.span().of(site.context().sql()))) {
      Span span = new Span(offset + lexeme.span().start(), offset + lexeme.span().end());
      if (lexeme.kind() == Lexeme.Kind.COMMENT && !isCopied(span)) {
        boolean endsLine = site.context().sql().startsWith("--", span.start());
        comments =
            comments.then(" ").then(Snippet.copy(span)).then(endsLine ? site.newLine() : " ");
      }
    }
    return new Fix.Change(change.span(), comments.then(change.sql()));
  }

  private boolean isCopied(Span span) {
    return changes.stream()
        .flatMap(change -> change.sql().pieces().stream())
        .anyMatch(piece -> piece instanceof Snippet.Copy copy && copy.span().contains(span));
  }

  private static boolean isOr(Expr test) {
    return test instanceof Expr.Operator operator && operator.symbol().equals("or");
  }
}
