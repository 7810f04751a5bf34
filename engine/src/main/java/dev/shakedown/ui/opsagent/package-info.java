/** The operations agent's service: {@code /run} and {@code /read} on one data folder. */
@NullMarked
package dev.shakedown.ui.opsagent;

import org.jspecify.annotations.NullMarked;
