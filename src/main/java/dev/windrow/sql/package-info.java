/** A small immutable model of SQL statements, with spans into their text. Names are lower case. */
@NullMarked
package dev.windrow.sql;

import org.jspecify.annotations.NullMarked;
