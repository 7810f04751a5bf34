/** The command line: its commands, their options and what they print. */
@NullMarked
package dev.shakedown.ui.cli;

import org.jspecify.annotations.NullMarked;
