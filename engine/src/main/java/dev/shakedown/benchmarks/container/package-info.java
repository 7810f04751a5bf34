/** Tasks in any container image. */
@NullMarked
package dev.shakedown.benchmarks.container;

import org.jspecify.annotations.NullMarked;
