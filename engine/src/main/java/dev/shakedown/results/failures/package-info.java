/** Says why trials did not pass, from what was recorded. No model is asked. */
@NullMarked
package dev.shakedown.results.failures;

import org.jspecify.annotations.NullMarked;
