/** Grades anybody's agent that answers {@code POST /run} and {@code GET /read}, as a contestant beside bare models. */
@NullMarked
package dev.shakedown.benchmarks.dataops.endpoint;

import org.jspecify.annotations.NullMarked;
