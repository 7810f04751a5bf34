/** Shares a real Xen Orchestra among trials, each of which can see and change only what it made. */
@NullMarked
package dev.shakedown.benchmarks.xo.proxy;

import org.jspecify.annotations.NullMarked;
