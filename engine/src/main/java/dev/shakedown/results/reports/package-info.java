/** Tables and reports, for people and for programs. */
@NullMarked
package dev.shakedown.results.reports;

import org.jspecify.annotations.NullMarked;
