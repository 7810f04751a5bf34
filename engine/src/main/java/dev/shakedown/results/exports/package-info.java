/** Writes a sweep's trials for other programs. */
@NullMarked
package dev.shakedown.results.exports;

import org.jspecify.annotations.NullMarked;
