/** The Model Context Protocol: the servers that tasks name, and the one by which agents get a trial's tools. */
@NullMarked
package dev.shakedown.agents.mcp;

import org.jspecify.annotations.NullMarked;
