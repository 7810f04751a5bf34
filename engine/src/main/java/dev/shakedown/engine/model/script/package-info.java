/** Contestants that play a script and call no provider. */
@NullMarked
package dev.shakedown.engine.model.script;

import org.jspecify.annotations.NullMarked;
