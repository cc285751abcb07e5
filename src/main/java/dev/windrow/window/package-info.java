/** Splits a query into a day part, which one day's rows decide, and a rest. Pure. */
@NullMarked
package dev.windrow.window;

import org.jspecify.annotations.NullMarked;
