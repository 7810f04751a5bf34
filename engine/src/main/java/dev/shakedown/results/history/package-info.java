/** A suite over its sweeps. */
@NullMarked
package dev.shakedown.results.history;

import org.jspecify.annotations.NullMarked;
