package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * An engine that has answered, with what it says of itself.
 *
 * @param enforcesCaps false for a rootless engine that has no control groups of its own, and passes caps over
 */
record ContainerEngine(
        DockerApi api,
        boolean isPodman,
        String version,
        boolean rootless,
        boolean enforcesCaps,
        int cores,
        long memoryMebibytes) {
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

    private static ContainerEngine of(DockerApi api, JsonNode info) {
        boolean rootless = info.path("SecurityOptions").toString().contains("name=rootless");
        return new ContainerEngine(
                api,
                info.has("BuildahVersion"),
                info.path("ServerVersion").asString(""),
                rootless,
                !rootless
                        || (info.path("CgroupDriver").asString("").equals("systemd")
                                && info.path("CgroupVersion").asString("").equals("2")),
                Math.max(1, info.path("NCPU").asInt(1)),
                info.path("MemTotal").asLong(0) >> 20);
    }

    String description() {
        return (isPodman ? "podman " : "Docker ") + version + (rootless ? ", rootless" : "");
    }
}
