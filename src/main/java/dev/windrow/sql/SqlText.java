package dev.windrow.sql;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values and names into SQL so that they stay what they are. */
public final class SqlText {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

  private SqlText() {}

  /** A name, in backticks unless it is a word that the grammar does not know. */
  public static String name(String name) {
    return PLAIN_NAME.matcher(name).matches() && !Tokens.isKeyword(name)
        ? name
        : "`" + name.replace("`", "``") + "`";
  }

  public static String string(@Nullable String value) {
    return value == null ? "NULL" : "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** A value of a type, from the text that it has in a partition's name. */
  public static String literal(@Nullable String value, String type) {
    boolean isWhole = value != null && type.equals("int") && value.matches("-?\\d{1,9}");
    if (isWhole) {
      return requireNonNull(value);
    }
    return value != null && type.equals("string") ? string(value) : cast(string(value), type);
  }

  public static String cast(String sql, String type) {
    return "CAST("
        + sql
        + " AS "
        + (type.contains("<") ? type : type.toUpperCase(Locale.ROOT))
        + ")";
  }

  /** The same SQL without comments, and with one spelling for case and white space. */
  public static String normalize(String sql) {
    return Tokens.normalize(sql);
  }
}
