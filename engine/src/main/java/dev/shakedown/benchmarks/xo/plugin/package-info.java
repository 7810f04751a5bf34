/** Joins the environment, the screenshots and the golden dataset into a plug-in. */
@NullMarked
package dev.shakedown.benchmarks.xo.plugin;

import org.jspecify.annotations.NullMarked;
