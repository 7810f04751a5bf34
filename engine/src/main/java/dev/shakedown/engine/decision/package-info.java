/** When a sweep that runs until decided may stop, by tests that stay valid however often they are looked at. */
@NullMarked
package dev.shakedown.engine.decision;

import org.jspecify.annotations.NullMarked;
