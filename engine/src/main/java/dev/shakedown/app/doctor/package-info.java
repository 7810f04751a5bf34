/** Finds out whether this machine has what Shakedown needs. */
@NullMarked
package dev.shakedown.app.doctor;

import org.jspecify.annotations.NullMarked;
