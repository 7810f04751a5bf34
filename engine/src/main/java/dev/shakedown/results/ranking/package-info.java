/** The comparative judge: a model's opinion of several models' work on one task. It never changes a grade. */
@NullMarked
package dev.shakedown.results.ranking;

import org.jspecify.annotations.NullMarked;
