/** What a process tells Prometheus. */
@NullMarked
package dev.shakedown.engine.metrics;

import org.jspecify.annotations.NullMarked;
