/** Presents results as text, JSON and HTML. */
@NullMarked
package dev.windrow.report;

import org.jspecify.annotations.NullMarked;
