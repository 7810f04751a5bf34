/** Other people's agents as contestants: how each is installed and started, and its work in a trial. */
@NullMarked
package dev.shakedown.agents;

import org.jspecify.annotations.NullMarked;
