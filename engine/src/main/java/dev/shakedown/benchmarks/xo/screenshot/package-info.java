/** Pictures of a trial's Xen Orchestra, taken by the installed Chromium. */
@NullMarked
package dev.shakedown.benchmarks.xo.screenshot;

import org.jspecify.annotations.NullMarked;
