package dev.windrow.sql;

import java.util.List;
import java.util.Map;

/** What a statement says about a table or the session, be it DDL or not. */
public sealed interface Ddl {
  /** A column. Its type is empty if the statement gives none. */
  record Field(String name, String type) {}

  /**
   * {@code CREATE TABLE} with a list of columns. Keys of properties are as written.
   *
   * @param columns without those that only PARTITIONED BY declares
   */
  record CreateTable(
      Name table, List<Field> columns, List<Field> partitions, Map<String, String> properties)
      implements Ddl {}

  /** {@code CREATE TABLE ... LIKE}. */
  record CreateLike(Name table, Name model) implements Ddl {}

  /** {@code ALTER TABLE} that adds, drops, renames or retypes columns. */
  record ChangeColumns(Name table) implements Ddl {}

  /** {@code ALTER TABLE ... SET TBLPROPERTIES}. */
  record SetProperties(Name table, Map<String, String> properties) implements Ddl {}

  /** A PARTITION clause, as of an INSERT, which shows what the table is partitioned by. */
  record Partitioned(Name table, List<String> columns) implements Ddl {}

  /** The table's days are spelled {@code yyyyMMdd}, as a value or a column's comment shows. */
  record CompactDays(Name table) implements Ddl {}

  /** {@code DROP PARTITION (column comparison value)}. */
  record DropPartition(Name table, String comparison, String value) implements Ddl {}

  /** {@code CREATE FUNCTION} or {@code CREATE MACRO}. */
  record CreateFunction(String name) implements Ddl {}

  /** {@code USE}. */
  record Use(Name database) implements Ddl {}
}
