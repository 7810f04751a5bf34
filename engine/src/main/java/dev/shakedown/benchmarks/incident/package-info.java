/** Incidents on live systems under traffic, drawn from a library of faults. */
@NullMarked
package dev.shakedown.benchmarks.incident;

import org.jspecify.annotations.NullMarked;
