/** A Xen Orchestra with one host, kept in memory, that the real Terraform provider can drive. */
@NullMarked
package dev.shakedown.benchmarks.xo.simulator;

import org.jspecify.annotations.NullMarked;
