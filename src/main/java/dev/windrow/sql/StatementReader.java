package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DmlStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DmlStatementNoWithContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertIntoContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertOverwriteTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultiInsertQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleInsertQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementDefaultContext;

/** Builds the model of a statement from its parse tree. */
final class StatementReader {
  private final Source source;
  private final QueryReader queries;

  StatementReader(Source source) {
    this.source = source;
    this.queries = new QueryReader(source);
  }

  Statement statement(SingleStatementContext single) {
    StatementContext tree = single.statement();
    if (tree == null) {
      return new Statement.Other(source.span(single.setResetStatement()));
    }
    Span span = source.span(tree);
    if (tree instanceof StatementDefaultContext rows) {
      return new Statement.Rows(span, queries.query(rows.query()));
    }
    if (tree instanceof DmlStatementContext dml) {
      List<Statement.Insert.Target> targets = targets(dml.dmlStatementNoWith());
      if (!targets.isEmpty()) {
        return new Statement.Insert(span, queries.ctes(dml.ctes()), targets);
      }
    }
    if (tree instanceof CreateTableContext create && create.query() != null) {
      return new Statement.CreateTableAs(
          span,
          Source.tableName(create.createTableHeader().identifierReference()),
          queries.query(create.query()));
    }
    if (tree instanceof CreateViewContext view) {
      return new Statement.CreateView(
          span,
          Source.tableName(view.identifierReference()),
          view.identifierCommentList() == null
              ? List.of()
              : view.identifierCommentList().identifierComment().stream()
                  .map(column -> Source.name(column.identifier()))
                  .toList(),
          view.TEMPORARY() != null,
          queries.query(view.query()));
    }
    return new Statement.Other(span);
  }

  private List<Statement.Insert.Target> targets(DmlStatementNoWithContext dml) {
    if (dml instanceof SingleInsertQueryContext single) {
      return List.of(
          target(source.span(single), single.insertInto(), queries.query(single.query())));
    }
    if (dml instanceof MultiInsertQueryContext multi) {
      return multi.multiInsertQueryBody().stream()
          .map(
              body ->
                  target(
                      source.span(body),
                      body.insertInto(),
                      queries.fromFirst(
                          source.span(body.fromStatementBody()),
                          multi.fromClause(),
                          body.fromStatementBody())))
          .toList();
    }
    return List.of();
  }

  private static Statement.Insert.Target target(Span span, InsertIntoContext into, Query query) {
    IdentifierReferenceContext table = into.getRuleContext(IdentifierReferenceContext.class, 0);
    return new Statement.Insert.Target(
        span,
        table == null ? null : Source.tableName(table),
        into instanceof InsertOverwriteTableContext || table == null,
        query);
  }
}
