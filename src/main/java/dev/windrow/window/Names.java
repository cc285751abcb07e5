package dev.windrow.window;

import dev.windrow.sql.SqlText;
import org.apache.commons.codec.digest.DigestUtils;

/** The names that Windrow adds to SQL. They follow from meaning, so that jobs can share state. */
public final class Names {
  public static final String PREFIX = "wr__";

  /** How many source rows a row of state stands for. */
  public static final String ROWS = PREFIX + "rows";

  private Names() {}

  static String of(String kind, String sql) {
    return PREFIX + kind + "_" + hash(SqlText.normalize(sql)).substring(0, 10);
  }

  /** 128 bits of SHA-256, in hexadecimal. */
  public static String hash(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 32);
  }
}
