/**
 * What stored trials add up to: statistics, failures, rankings, reports and exports. It may use {@code engine} and
 * what that uses.
 */
@NullMarked
package dev.shakedown.results;

import org.jspecify.annotations.NullMarked;
