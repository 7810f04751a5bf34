/** Makes a trial's files, its stand-in pages and the exact answers about them, from the seed. All of it is synthetic. */
@NullMarked
package dev.shakedown.benchmarks.dataops.data;

import org.jspecify.annotations.NullMarked;
