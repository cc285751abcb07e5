/** Rules for the order, keys and strategy of joins. */
@NullMarked
package dev.windrow.rules.joins;

import org.jspecify.annotations.NullMarked;
