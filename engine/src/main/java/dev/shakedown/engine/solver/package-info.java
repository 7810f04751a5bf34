/** Solvers that need no particular environment, and what all solvers share. */
@NullMarked
package dev.shakedown.engine.solver;

import org.jspecify.annotations.NullMarked;
