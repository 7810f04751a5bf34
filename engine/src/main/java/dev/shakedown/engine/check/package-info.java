/** The kinds of check that a task may use: text, file, command and expression. */
@NullMarked
package dev.shakedown.engine.check;

import org.jspecify.annotations.NullMarked;
