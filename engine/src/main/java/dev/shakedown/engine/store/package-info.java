/** Sweeps, trials and ledgers in Postgres. Every method blocks, so none may be called on an event loop. */
@NullMarked
package dev.shakedown.engine.store;

import org.jspecify.annotations.NullMarked;
