package dev.shakedown.ui.web;

import java.time.Duration;

/**
 * What clients may take of the service.
 *
 * @param connections websockets included
 * @param topics different things that websockets watch at once
 * @param idle after which a silent connection is closed
 * @param slowClient how long a websocket may take over one message
 */
public record ServiceLimits(int bodyBytes, int connections, int topics, Duration idle, Duration slowClient) {
    public static final ServiceLimits DEFAULT =
            new ServiceLimits(64 << 10, 1_000, 100, Duration.ofMinutes(2), Duration.ofSeconds(10));
}
