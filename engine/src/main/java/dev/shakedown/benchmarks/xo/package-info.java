/** The {@code xo} environment: Terraform against a simulated or a real Xen Orchestra. */
@NullMarked
package dev.shakedown.benchmarks.xo;

import org.jspecify.annotations.NullMarked;
