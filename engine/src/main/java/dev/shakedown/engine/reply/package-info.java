/** Reads what a model wrote: its reasoning marks and its fenced blocks. */
@NullMarked
package dev.shakedown.engine.reply;

import org.jspecify.annotations.NullMarked;
