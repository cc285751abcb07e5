package dev.windrow.rules.tables;

import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.Column;
import dev.windrow.catalog.Dialect;
import dev.windrow.catalog.Scope;
import dev.windrow.rules.BlockRule;
import dev.windrow.rules.Finding;
import dev.windrow.rules.Fix;
import dev.windrow.rules.FixBuilder;
import dev.windrow.rules.ParsedStatement;
import dev.windrow.rules.RuleContext;
import dev.windrow.rules.RuleDoc;
import dev.windrow.rules.Script;
import dev.windrow.rules.Site;
import dev.windrow.rules.Snippet;
import dev.windrow.script.Span;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Name;
import dev.windrow.sql.Relation;
import dev.windrow.sql.Select;
import dev.windrow.sql.SqlText;
import dev.windrow.sql.Statement;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code SELECT *} into an intermediate table whose readers name few of its columns. */
public final class UnusedColumns implements BlockRule {
  private static final Pattern SCRATCH_NAME =
      Pattern.compile("(.*[._])?(tmp|temp|stg|stage|staging|mid)([._\\d].*)?");

  @Override
  public String name() {
    return "unused-columns";
  }

  @Override
  public Set<Dialect> dialects() {
    return EnumSet.allOf(Dialect.class);
  }

  @Override
  public Stream<Finding> check(Site site) {
    Select select = site.select();
    boolean copiesAll =
        select.items().size() == 1
            && select.items().get(0).expression() instanceof Expr.Star
            && !select.distinct();
    return copiesAll ? target(site).flatMap(table -> check(site, table)).stream() : Stream.empty();
  }

  /** The intermediate table that gets this block's rows. */
  private static Optional<Name> target(Site site) {
    Statement model = site.context().model();
    if (model instanceof Statement.CreateTableAs create
        && create.query().body().equals(site.select())) {
      return Optional.of(create.table())
          .filter(table -> isScratch(table) || isReadLater(site.context(), table));
    } else if (model instanceof Statement.Insert insert
        && insert.targets().get(0).query().body().equals(site.select())) {
      return Optional.ofNullable(insert.targets().get(0).table()).filter(UnusedColumns::isScratch);
    }
    return Optional.empty();
  }

  private Optional<Finding> check(Site site, Name table) {
    boolean creates = site.context().model() instanceof Statement.CreateTableAs;
    Scope.Outputs outputs = site.block().scope().outputs(site.select());
    List<String> columns =
        creates
            ? outputs.names()
            : site.context()
                .catalog()
                .lookUp(table)
                .map(entry -> Column.names(entry.columns()))
                .orElse(List.of());
    List<ParsedStatement> readers = site.context().repository().readersOf(table);
    if ((creates && !outputs.complete())
        || readers.isEmpty()
        || readers.stream().anyMatch(reader -> mayReadAll(site.context().at(reader), table))) {
      return Optional.empty();
    }
    Set<String> named =
        readers.stream().flatMap(reader -> namesIn(reader.model())).collect(toSet());
    List<String> used = columns.stream().filter(named::contains).toList();
    if (used.isEmpty() || 2 * used.size() > columns.size() || columns.contains("")) {
      return Optional.empty();
    }
    Expr.Star star = (Expr.Star) site.select().items().get(0).expression();
    Snippet qualifier = Snippet.copy(new Span(star.span().start(), star.span().end() - 1));
    Fix narrow =
        new FixBuilder(site)
            .unsafe()
            .replace(
                star.span(),
                Snippet.join(
                    ", ", used.stream().map(name -> qualifier.then(SqlText.name(name))).toList()))
            .build();
    String message =
        "%s gets %d columns, and its readers use %d: %s"
            .formatted(table, columns.size(), used.size(), String.join(", ", used));
    return Optional.of(
        Finding.of(this, star.span(), message, 1 - (double) used.size() / columns.size())
            .with(Optional.of(narrow).filter(fix -> creates)));
  }

  private static boolean isScratch(Name table) {
    return SCRATCH_NAME.matcher(table.toString()).matches();
  }

  private static boolean isReadLater(RuleContext context, Name table) {
    return new Script(context)
        .later().stream()
            .anyMatch(later -> tablesNamed(later.model(), table).findAny().isPresent());
  }

  /** Whether a statement reads the table in any way but by naming columns. */
  private static boolean mayReadAll(RuleContext reader, Name table) {
    long byName =
        Site.all(reader).stream()
            .flatMap(
                site ->
                    site.block().leaves().stream()
                        .filter(leaf -> isNamed(leaf, table) && !isStarred(site, leaf)))
            .distinct()
            .count();
    return byName < tablesNamed(reader.model(), table).distinct().count();
  }

  private static boolean isStarred(Site site, Relation leaf) {
    return site.stars().anyMatch(star -> Scope.covers(star, leaf))
        || site.hasLooseVariables()
        || (leaf instanceof Relation.Table table && !table.columnAliases().isEmpty());
  }

  private static Stream<Relation.Table> tablesNamed(Statement statement, Name table) {
    return statement.walk(Relation.Table.class).filter(relation -> isNamed(relation, table));
  }

  private static boolean isNamed(Relation relation, Name name) {
    return relation instanceof Relation.Table table && table.name().last().equals(name.last());
  }

  private static Stream<String> namesIn(Statement statement) {
    return Stream.concat(
        statement.walk(Expr.Column.class).flatMap(column -> column.parts().stream()),
        statement.walk(Relation.Join.class).flatMap(join -> join.using().stream()));
  }

  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        "`SELECT *` into an intermediate table of which half the columns or fewer are read.",
        """
        An engine prunes columns inside a statement, but it must read and write all that go into a table. A
        table counts as intermediate if its name says so, as `tmp_clicks` does, or if one script creates and
        reads it. The rule needs the source's DDL, and is quiet if any reader uses `*`.
        """,
        """
        CREATE TABLE tmp_clicks AS SELECT * FROM clicks WHERE dwell > 0;
        SELECT channel, count(*) FROM tmp_clicks GROUP BY channel
        """,
        """
        CREATE TABLE tmp_clicks AS SELECT channel FROM clicks WHERE dwell > 0;
        SELECT channel, count(*) FROM tmp_clicks GROUP BY channel
        """,
        """
        Unsafe, since the table may have readers outside the checked files. An INSERT has no fix, because its
        table would have to change too.
        """,
        """
        On Spark, writing and reading two columns of nine gained 3.3x in the benchmark.
        Not timed on Hive, which also has to write every column of a table.
        """);
  }
}
