/** Real clusters, one for each trial. */
@NullMarked
package dev.shakedown.benchmarks.kubernetes;

import org.jspecify.annotations.NullMarked;
