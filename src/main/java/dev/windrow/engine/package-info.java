/** Executes SQL, lists files and reads metrics. Windrow itself never moves a row. */
@NullMarked
package dev.windrow.engine;

import org.jspecify.annotations.NullMarked;
