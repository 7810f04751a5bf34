/** Runs and grades one trial. It knows nothing of the database, or of who hands trials out. */
@NullMarked
package dev.shakedown.engine.trial;

import org.jspecify.annotations.NullMarked;
