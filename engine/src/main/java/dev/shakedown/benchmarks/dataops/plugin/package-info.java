/** Joins the environment and the outside agents, which build on it, into a plug-in. */
@NullMarked
package dev.shakedown.benchmarks.dataops.plugin;

import org.jspecify.annotations.NullMarked;
