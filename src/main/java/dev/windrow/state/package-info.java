/** Keeps partials and totals as a cache that is addressed by content, and reclaims them. */
@NullMarked
package dev.windrow.state;

import org.jspecify.annotations.NullMarked;
