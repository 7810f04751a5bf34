package dev.shakedown.runtime.oci;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * An image that the engine has, and what it runs with.
 *
 * @param digest of its configuration, which covers all its layers
 * @param user empty for root
 */
record ContainerImage(
        String digest, String user, String folder, boolean hasEntrypoint, Set<String> variables, HealthCheck health) {
    static ContainerImage of(JsonNode inspected) {
        JsonNode settings = inspected.path("Config");
        JsonNode health = (inspected.has("Healthcheck") ? inspected : settings).path("Healthcheck");
        // Podman's own API leaves out the algorithm.
        String id = inspected.path("Id").asString("");
        String folder = settings.path("WorkingDir").asString("");
        int retries = health.path("Retries").asInt(0);
        return new ContainerImage(
                id.contains(":") ? id : "sha256:" + id,
                settings.path("User").asString(""),
                folder.isEmpty() ? "/" : folder,
                !settings.path("Entrypoint").isEmpty(),
                texts(settings.path("Env")).stream()
                        .map(variable -> variable.split("=", 2)[0])
                        .collect(Collectors.toSet()),
                new HealthCheck(
                        HealthCheck.fromTest(texts(health.path("Test"))),
                        time(health.path("Interval"), HealthCheck.NONE.interval()),
                        time(health.path("Timeout"), HealthCheck.NONE.timeout()),
                        time(health.path("StartPeriod"), Duration.ZERO),
                        retries > 0 ? retries : HealthCheck.NONE.retries()));
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(item -> item.asString("")).toList();
    }

    private static Duration time(JsonNode nanoseconds, Duration otherwise) {
        return nanoseconds.asLong(0) > 0 ? Duration.ofNanos(nanoseconds.asLong(0)) : otherwise;
    }
}
