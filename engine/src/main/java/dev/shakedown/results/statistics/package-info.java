/** Statistics on stored results. */
@NullMarked
package dev.shakedown.results.statistics;

import org.jspecify.annotations.NullMarked;
