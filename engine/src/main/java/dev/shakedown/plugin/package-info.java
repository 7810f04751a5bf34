/** What a benchmark may add to Shakedown, and what it is built from. It may use {@code results} and what that uses. */
@NullMarked
package dev.shakedown.plugin;

import org.jspecify.annotations.NullMarked;
