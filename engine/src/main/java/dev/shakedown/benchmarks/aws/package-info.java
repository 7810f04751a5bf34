/** Tasks on an emulated AWS account. */
@NullMarked
package dev.shakedown.benchmarks.aws;

import org.jspecify.annotations.NullMarked;
