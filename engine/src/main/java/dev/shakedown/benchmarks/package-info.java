/**
 * One package for each kind of benchmark. Each may use everything but {@code app} and {@code ui}, and only the
 * benchmarks that it builds on.
 */
@NullMarked
package dev.shakedown.benchmarks;

import org.jspecify.annotations.NullMarked;
