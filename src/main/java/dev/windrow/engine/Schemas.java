package dev.windrow.engine;

import dev.windrow.catalog.Column;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Converts between Spark's schemas and Windrow's columns. */
final class Schemas {
  private Schemas() {}

  static List<Column> columns(StructType schema) {
    return Stream.of(schema.fields())
        .map(field -> new Column(field.name(), name(field.dataType())))
        .toList();
  }

  /** With names in lower case, and CHAR told from STRING. */
  static List<Column> declared(StructType schema) {
    return columns(CharVarcharUtils.getRawSchema(schema)).stream()
        .map(column -> new Column(column.name().toLowerCase(Locale.ROOT), column.type()))
        .toList();
  }

  static StructType struct(List<Column> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(column -> DataTypes.createStructField(column.name(), type(column), true))
            .toArray(StructField[]::new));
  }

  /** Casts text to the types of a schema, as Spark does with the values of a partition. */
  static InternalRow row(StructType schema, List<@Nullable String> values, String timeZone) {
    @Nullable Object[] typed = new Object[values.size()];
    for (int i = 0; i < typed.length; i++) {
      Literal text = Literal.create(values.get(i), DataTypes.StringType);
      typed[i] = new Cast(text, schema.apply(i).dataType(), Option.apply(timeZone)).eval(null);
    }
    return new GenericInternalRow(typed);
  }

  private static DataType type(Column column) {
    return CharVarcharUtils.replaceCharVarcharWithString(DataType.fromDDL(column.type()));
  }

  /** The names of a struct's fields keep their case. */
  private static String name(DataType type) {
    String sql = type.asNullable().sql();
    return sql.contains("<") ? sql : sql.toLowerCase(Locale.ROOT);
  }
}
