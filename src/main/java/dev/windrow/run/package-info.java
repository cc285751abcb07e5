/** Runs scripts: plans each statement, brings its state up to date, and executes it. */
@NullMarked
package dev.windrow.run;

import org.jspecify.annotations.NullMarked;
