/**
 * Where contestants' code runs, and its only ways out. It may use {@code spi}, {@code util} and the solvers' reading
 * of replies.
 */
@NullMarked
package dev.shakedown.runtime;

import org.jspecify.annotations.NullMarked;
