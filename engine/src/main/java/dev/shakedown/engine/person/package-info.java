/** A person, or their script, as the contestant of one trial. */
@NullMarked
package dev.shakedown.engine.person;

import org.jspecify.annotations.NullMarked;
