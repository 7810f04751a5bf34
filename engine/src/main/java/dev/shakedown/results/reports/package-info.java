/** Tables, reports and exports. */
@NullMarked
package dev.shakedown.results.reports;

import org.jspecify.annotations.NullMarked;
