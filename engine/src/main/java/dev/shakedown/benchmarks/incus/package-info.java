/** Tasks on live instances of Incus or LXD. */
@NullMarked
package dev.shakedown.benchmarks.incus;

import org.jspecify.annotations.NullMarked;
