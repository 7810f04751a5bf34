/** What the service and the agent share as servers: where they listen, and whom they admit. */
@NullMarked
package dev.shakedown.ui.listening;

import org.jspecify.annotations.NullMarked;
