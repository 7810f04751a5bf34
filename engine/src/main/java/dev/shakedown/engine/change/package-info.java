/** Finds what a contestant changed, and holds it against what the task allows. */
@NullMarked
package dev.shakedown.engine.change;

import org.jspecify.annotations.NullMarked;
