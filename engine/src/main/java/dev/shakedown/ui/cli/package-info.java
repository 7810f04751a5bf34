/** The commands, and the one place that wires everything together. */
@NullMarked
package dev.shakedown.ui.cli;

import org.jspecify.annotations.NullMarked;
