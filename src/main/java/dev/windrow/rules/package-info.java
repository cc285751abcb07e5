/** Finds waste and risk in statements, and says how to mend it. Touches no engine and no file. */
@NullMarked
package dev.windrow.rules;

import org.jspecify.annotations.NullMarked;
