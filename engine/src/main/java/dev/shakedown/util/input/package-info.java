/** Reads the files that users write, and reports every problem in them with its place. */
@NullMarked
package dev.shakedown.util.input;

import org.jspecify.annotations.NullMarked;
