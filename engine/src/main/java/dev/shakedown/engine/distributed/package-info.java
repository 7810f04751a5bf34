/** Sweeps on many machines: Temporal hands trials' ids to workers, and Postgres holds everything else. */
@NullMarked
package dev.shakedown.engine.distributed;

import org.jspecify.annotations.NullMarked;
