/** Checks a repository of jobs offline, and applies the fixes that its rules offer. */
@NullMarked
package dev.windrow.check;

import org.jspecify.annotations.NullMarked;
