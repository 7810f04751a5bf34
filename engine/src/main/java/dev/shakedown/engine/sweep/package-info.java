/** Runs many trials: admission, the budget, the journal, resuming and regrading. */
@NullMarked
package dev.shakedown.engine.sweep;

import org.jspecify.annotations.NullMarked;
