/** The golden dataset: a folder with an entry, the code, the logs and the screenshots of each Xen Orchestra trial. */
@NullMarked
package dev.shakedown.benchmarks.xo.golden;

import org.jspecify.annotations.NullMarked;
