/**
 * The rules about windows of days. They share one analysis, made with the splitter of {@code run}.
 */
@NullMarked
package dev.windrow.rules.windows;

import org.jspecify.annotations.NullMarked;
