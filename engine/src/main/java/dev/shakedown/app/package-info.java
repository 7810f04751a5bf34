/**
 * The list of plug-ins, the place where the parts are put together, and the one way to run a sweep. It may use
 * everything but {@code ui}.
 */
@NullMarked
package dev.shakedown.app;

import org.jspecify.annotations.NullMarked;
