/** The user's {@code shakedown.yaml} and {@code .env}. */
@NullMarked
package dev.shakedown.util.config;

import org.jspecify.annotations.NullMarked;
