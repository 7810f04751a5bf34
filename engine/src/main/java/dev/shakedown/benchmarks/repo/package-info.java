/** Commits to a repository: the solver that asks for one, the tools that validate it, and its scores. */
@NullMarked
package dev.shakedown.benchmarks.repo;

import org.jspecify.annotations.NullMarked;
