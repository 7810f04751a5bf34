/** A trial in any guest: the task's files and set-up, the shell tool, what checks need, and artifacts. */
@NullMarked
package dev.shakedown.runtime.session;

import org.jspecify.annotations.NullMarked;
