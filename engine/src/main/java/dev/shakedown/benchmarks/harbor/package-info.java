/** Harbor's task folders, run in containers, and its format for trajectories. */
@NullMarked
package dev.shakedown.benchmarks.harbor;

import org.jspecify.annotations.NullMarked;
