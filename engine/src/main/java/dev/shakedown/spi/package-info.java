/**
 * The nouns, and the interfaces that a benchmark implements: {@code Environment}, {@code Solver}, {@code Check} and
 * {@code Model}. It uses the JDK alone.
 */
@NullMarked
package dev.shakedown.spi;

import org.jspecify.annotations.NullMarked;
