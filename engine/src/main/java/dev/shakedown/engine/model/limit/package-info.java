/** Decides when a call to a model may be sent, and finds a provider's undeclared limit from its refusals. */
@NullMarked
package dev.shakedown.engine.model.limit;

import org.jspecify.annotations.NullMarked;
