/** One HTTP exchange with a provider: connections, TLS, proxies, timers and event framing. It never retries. */
@NullMarked
package dev.shakedown.engine.model.http;

import org.jspecify.annotations.NullMarked;
