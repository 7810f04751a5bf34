/** The environment of the operations tasks: a generated data folder, a stand-in site, and what checks see of them. */
@NullMarked
package dev.shakedown.benchmarks.dataops;

import org.jspecify.annotations.NullMarked;
