package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An engine that has answered, with what it says of itself.
 *
 * @param enforcesCaps on memory and processes; false for an engine that lacks those control groups, and passes caps over
 * @param capsProcessors before version 252, systemd gives a user no control group for that, and no container with such a
 *     cap would start
 */
record ContainerEngine(
        DockerApi api,
        boolean isPodman,
        String version,
        boolean rootless,
        boolean enforcesCaps,
        boolean capsProcessors,
        int cores,
        long memoryMebibytes) {
    private static final Map<String, String> DOCKER_CONTROLLERS =
            Map.of("MemoryLimit", "memory", "PidsLimit", "pids", "CpuCfsQuota", "cpu");

    /** @throws TrialFault with each one's reason, if none answers */
    static ContainerEngine first(Vertx vertx, List<EngineAddress> candidates) throws InterruptedException {
        List<String> reasons = new ArrayList<>();
        for (EngineAddress address : candidates) {
            DockerApi api = new DockerApi(vertx, address);
            try {
                return of(api, api.get("/info"));
            } catch (TrialFault | DockerRefusal e) {
                reasons.add(
                        e instanceof TrialFault ? e.getMessage() : api.lost(e).getMessage());
            }
        }
        throw new TrialFault(FailureCause.UNSUPPORTED, String.join("; ", reasons));
    }

    private static ContainerEngine of(DockerApi api, JsonNode info) throws InterruptedException {
        boolean isPodman = info.has("BuildahVersion");
        boolean rootless = info.path("Rootless").asBoolean(false)
                || info.path("SecurityOptions").toString().contains("name=rootless");
        // Podman fills in Docker's fields from cgroups v1 alone.
        List<String> controllers = isPodman
                ? api.get("/v4.0.0/libpod/info")
                        .at("/host/cgroupControllers")
                        .valueStream()
                        .map(name -> name.asString(""))
                        .toList()
                : DOCKER_CONTROLLERS.entrySet().stream()
                        .filter(field -> info.path(field.getKey()).asBoolean(false))
                        .map(Map.Entry::getValue)
                        .toList();
        boolean mayUseThem = !rootless
                || (info.path("CgroupDriver").asString("").equals("systemd")
                        && info.path("CgroupVersion").asString("").equals("2"));
        boolean enforcesCaps = mayUseThem && controllers.containsAll(List.of("memory", "pids"));
        return new ContainerEngine(
                api,
                isPodman,
                info.path("ServerVersion").asString(""),
                rootless,
                enforcesCaps,
                enforcesCaps && controllers.contains("cpu"),
                Math.max(1, info.path("NCPU").asInt(1)),
                info.path("MemTotal").asLong(0) >> 20);
    }

    String description() {
        return (isPodman ? "podman " : "Docker ")
                + version
                + (rootless ? ", rootless" : "")
                + (enforcesCaps && !capsProcessors ? ", with no cap on processor time" : "");
    }
}
