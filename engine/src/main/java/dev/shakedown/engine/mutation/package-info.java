/** Spoils a task's reference solution in small ways, to find what its checks let through. */
@NullMarked
package dev.shakedown.engine.mutation;

import org.jspecify.annotations.NullMarked;
