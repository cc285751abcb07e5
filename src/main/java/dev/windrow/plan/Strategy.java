package dev.windrow.plan;

import java.util.Locale;

/** What {@code --strategy} can ask for. */
public enum Strategy {
  AUTO,
  INCREMENTAL,
  FULL,
  DAILY,
  SLIDE,
  LATEST,
  HISTORY,
  BLOCKS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
