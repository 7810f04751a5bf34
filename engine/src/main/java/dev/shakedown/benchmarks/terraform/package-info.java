/** The Terraform environment and its solver: write code, run it, repair it, and observe the plan and the state. */
@NullMarked
package dev.shakedown.benchmarks.terraform;

import org.jspecify.annotations.NullMarked;
