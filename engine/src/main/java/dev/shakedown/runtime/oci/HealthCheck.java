package dev.shakedown.runtime.oci;

import java.time.Duration;
import java.util.List;

/**
 * A command that succeeds once a container is ready. It may fail for the start period and then for so many intervals.
 *
 * @param timeout of one try
 */
public record HealthCheck(
        List<String> command, Duration interval, Duration timeout, Duration startPeriod, int retries) {
    /** Turns the image's own check off. Its times are Docker's defaults. */
    public static final HealthCheck NONE =
            new HealthCheck(List.of(), Duration.ofSeconds(30), Duration.ofSeconds(30), Duration.ZERO, 3);

    public static List<String> script(String text) {
        return List.of("/bin/sh", "-c", text);
    }

    /** Reads Docker's form, whose first word is {@code CMD}, {@code CMD-SHELL} or {@code NONE}. */
    static List<String> fromTest(List<String> test) {
        if (test.size() < 2) {
            return List.of();
        }
        List<String> rest = test.subList(1, test.size());
        return test.getFirst().equals("CMD-SHELL") ? script(String.join(" ", rest)) : rest;
    }

    Duration patience() {
        return startPeriod.plus(interval.multipliedBy(retries));
    }
}
