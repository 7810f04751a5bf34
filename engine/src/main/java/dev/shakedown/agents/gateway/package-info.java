/** The model gateway, where an agent's calls are paced, metered and recorded. */
@NullMarked
package dev.shakedown.agents.gateway;

import org.jspecify.annotations.NullMarked;
