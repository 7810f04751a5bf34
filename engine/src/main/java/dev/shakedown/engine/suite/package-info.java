/** Reads suites: first into a snapshot, and from that alone into tasks. */
@NullMarked
package dev.shakedown.engine.suite;

import org.jspecify.annotations.NullMarked;
