/** Reaches Postgres, the engine's own cluster or the user's server, and keeps its schema current. */
@NullMarked
package dev.shakedown.engine.store.postgres;

import org.jspecify.annotations.NullMarked;
