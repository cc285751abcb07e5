/** Rules for DISTINCT, GROUP BY and grouping sets. */
@NullMarked
package dev.windrow.rules.aggregates;

import org.jspecify.annotations.NullMarked;
