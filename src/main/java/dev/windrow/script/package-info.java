/** Turns files and variables into statements that know their place in the user's file. */
@NullMarked
package dev.windrow.script;

import org.jspecify.annotations.NullMarked;
