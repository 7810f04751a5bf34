/** Runs model-written code under bubblewrap, with caps, and reads what it leaves behind without trusting it. */
@NullMarked
package dev.shakedown.runtime.bubblewrap;

import org.jspecify.annotations.NullMarked;
