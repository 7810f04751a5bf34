/** Tasks in a sandboxed folder with a shell. */
@NullMarked
package dev.shakedown.benchmarks.shell;

import org.jspecify.annotations.NullMarked;
