/**
 * Reads suites, calls models, runs and grades trials, and stores them. It may use {@code spi} and {@code util}, and
 * knows no benchmark.
 */
@NullMarked
package dev.shakedown.engine;

import org.jspecify.annotations.NullMarked;
