/** A private view of a data folder, the tools that work on it, and the commit of their changes. */
@NullMarked
package dev.shakedown.runtime.workspace;

import org.jspecify.annotations.NullMarked;
