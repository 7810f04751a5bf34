/** Xen Orchestra's wire protocol, JSON-RPC 2.0 over a websocket, from both ends. */
@NullMarked
package dev.shakedown.benchmarks.xo.rpc;

import org.jspecify.annotations.NullMarked;
