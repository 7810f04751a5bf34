/** Providers' models as contestants: their configuration, and calls with limits, retries and costs. */
@NullMarked
package dev.shakedown.engine.model;

import org.jspecify.annotations.NullMarked;
