/** Finds the user's programs, and the files that each needs in order to run in a sandbox. */
@NullMarked
package dev.shakedown.runtime.programs;

import org.jspecify.annotations.NullMarked;
