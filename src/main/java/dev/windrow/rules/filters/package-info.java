/** The rule for filters that come too late to save any reading. */
@NullMarked
package dev.windrow.rules.filters;

import org.jspecify.annotations.NullMarked;
