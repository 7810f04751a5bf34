package dev.shakedown.runtime.oci;

import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The network of one build's steps, with the packet filter of a trial that has a network. */
final class BuildNetwork implements AutoCloseable {
    private final ContainerEngine engine;
    private final GroupResources resources;
    private final GroupNetwork network;

    /** @param allowed what the steps may reach besides public addresses */
    BuildNetwork(ContainerEngine engine, HelperImages helpers, List<String> allowed) {
        this.engine = engine;
        resources = new GroupResources(engine, "shakedown-" + UUID.randomUUID());
        network = new GroupNetwork(resources, helpers, allowed, true);
    }

    /** Returns the parameters that put a build of at most that length into it. */
    Map<String, String> open(Duration limit) throws InterruptedException {
        RunningContainer holder = network.holdFor(limit.plus(DockerApi.PATIENCE));
        if (!engine.isPodman()) {
            return Map.of("networkmode", "container:" + holder.name());
        }
        // Podman takes "container:" for its default network without a word. It wants the namespace's file.
        String namespace = engine.api()
                .get(holder.uri("/json"))
                .at("/NetworkSettings/SandboxKey")
                .asString("");
        if (!namespace.startsWith("/")) {
            throw engine.api().lost("it does not say where a container's network is");
        }
        return Map.of(
                "nsoptions",
                Json.write(List.of(Map.of("Name", "network", "Path", namespace), Map.of("Name", "user", "Host", true))),
                "dropcaps",
                Json.write(List.of("CAP_NET_RAW")));
    }

    @Override
    public void close() {
        resources.remove();
    }
}
