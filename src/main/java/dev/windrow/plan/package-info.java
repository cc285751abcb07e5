/** Chooses a strategy for a split and writes its SQL steps. Pure. */
@NullMarked
package dev.windrow.plan;

import org.jspecify.annotations.NullMarked;
