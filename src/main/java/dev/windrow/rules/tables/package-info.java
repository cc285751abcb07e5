/** Rules for intermediate tables: those that hold too much, and those that are missing. */
@NullMarked
package dev.windrow.rules.tables;

import org.jspecify.annotations.NullMarked;
