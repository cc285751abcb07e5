package dev.windrow.catalog;

import java.util.Locale;

/** The engine that advice and exported SQL are for. */
public enum Dialect {
  HIVE2,
  HIVE3,
  HIVE4,
  SPARK3,
  SPARK4;

  public boolean isSpark() {
    return this == SPARK3 || this == SPARK4;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
