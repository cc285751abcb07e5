/** Tables, types and evaluated predicates, whether they come from a live engine or from DDL. */
@NullMarked
package dev.windrow.catalog;

import org.jspecify.annotations.NullMarked;
