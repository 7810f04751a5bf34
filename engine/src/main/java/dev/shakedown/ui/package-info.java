/**
 * The ways in: the command line, the HTTP API and the operations agent. They call {@code app} and {@code results}, and
 * nothing calls them.
 */
@NullMarked
package dev.shakedown.ui;

import org.jspecify.annotations.NullMarked;
