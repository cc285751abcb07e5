/** The command line: parses options and wires the other packages together. */
@NullMarked
package dev.windrow.cli;

import org.jspecify.annotations.NullMarked;
