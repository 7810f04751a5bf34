/** The service: its HTTP API, its websocket, who may use them, and the dashboard's files. */
@NullMarked
package dev.shakedown.ui.web;

import org.jspecify.annotations.NullMarked;
