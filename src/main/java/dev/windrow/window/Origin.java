package dev.windrow.window;

import dev.windrow.sql.Expr;
import dev.windrow.sql.SelectItem;
import org.jspecify.annotations.Nullable;

/** Where a column on a scan's path comes from. */
sealed interface Origin {
  /** A column of the scanned table. */
  record Stored(String column) implements Origin {}

  /** An output of the block below. The item is null if a star passes the column on. */
  record Below(Site site, Expr expression, @Nullable SelectItem item) implements Origin {}

  /** A column of a lateral view that moves into the day part. */
  record Generated(String name) implements Origin {}

  /** A column of an exploded constant. */
  record Exploded(String name) implements Origin {}

  /** A column of another relation. */
  record Foreign() implements Origin {}
}
