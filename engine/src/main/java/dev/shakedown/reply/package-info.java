/** Reads what a model wrote: its reasoning marks and its fenced blocks. */
@NullMarked
package dev.shakedown.reply;

import org.jspecify.annotations.NullMarked;
