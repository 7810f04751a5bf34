package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.oci.ContainerService.Launch;
import dev.shakedown.util.Json;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes the containers and volumes of one trial under one label, and removes them. Thread-safe. */
final class GroupResources {
    static final String LABEL = "dev.shakedown.group";

    /** Podman would copy these from its own environment, and they may hold passwords. */
    private static final List<String> PROXIES = Stream.of("http_proxy", "https_proxy", "ftp_proxy", "no_proxy")
            .flatMap(name -> Stream.of(name, name.toUpperCase(Locale.ROOT)))
            .toList();

    private final ContainerEngine engine;
    private final DockerApi api;
    private final String group;
    private final AtomicInteger numbers = new AtomicInteger();
    private final ReentrantLock changing = new ReentrantLock();

    /** How to remove each. The newest is first, since it may use an older one's network. */
    private final Deque<String> made = new ArrayDeque<>();

    private boolean removed;

    GroupResources(ContainerEngine engine, String group) {
        this.engine = engine;
        this.api = engine.api();
        this.group = group;
    }

    /** Removes what a process that died left of a group. */
    static void reap(DockerApi api, String group) throws InterruptedException {
        String filter = "filters=" + DockerApi.escape(Json.write(Map.of("label", List.of(LABEL + "=" + group))));
        List<String> names = api.get("/containers/json?all=1&" + filter)
                .valueStream()
                .map(container -> container.at("/Names/0").asString("").replace("/", ""))
                .sorted(Comparator.reverseOrder())
                .toList();
        for (String name : names) {
            api.delete(removal(name));
        }
        for (JsonNode volume : api.get("/volumes?" + filter).path("Volumes")) {
            api.delete("/volumes/" + volume.path("Name").asString(""));
        }
        SubmittedImages.reap(api, group);
    }

    /**
     * Makes a container, and does not start it.
     *
     * @param hostname empty for the engine's choice
     * @param hostSettings fields of the API's {@code HostConfig}, of which {@code NetworkMode} must be one
     */
    RunningContainer container(
            ContainerImage image,
            Launch launch,
            ContainerCaps caps,
            String hostname,
            Map<String, Object> hostSettings) {
        Map<String, Object> host = new HashMap<>(hostSettings);
        if (engine.enforcesCaps()) {
            host.put("Memory", (long) caps.memoryMebibytes() << 20);
            host.put("MemorySwap", (long) caps.memoryMebibytes() << 20);
            host.put("PidsLimit", caps.processes());
        }
        if (engine.capsProcessors()) {
            host.put("NanoCpus", Math.round(1e9 * Math.min(caps.cpus(), engine.cores())));
        }
        host.put("LogConfig", Map.of("Type", "json-file", "Config", Map.of("max-size", "1m")));
        Map<String, @Nullable Object> body = new HashMap<>();
        body.put("Image", image.digest());
        // One empty word is how both engines are told to drop the image's entry point.
        body.put("Entrypoint", List.of().equals(launch.entrypoint()) ? List.of("") : launch.entrypoint());
        body.put("Cmd", launch.command());
        body.put("User", launch.user());
        body.put("WorkingDir", launch.folder());
        body.put("Env", RunningContainer.assignments(launch.variables()));
        body.put(
                "UnsetEnv",
                PROXIES.stream()
                        .filter(name -> !image.variables().contains(name))
                        .toList());
        body.put("Tty", launch.terminal());
        body.put("OpenStdin", launch.terminal());
        // Docker gives a container that joins another's network that one's name, and refuses any other.
        boolean joins = String.valueOf(host.get("NetworkMode")).startsWith("container:");
        body.put("Hostname", joins && !engine.isPodman() ? "" : hostname);
        body.put("Labels", Map.of(LABEL, group));
        // Podman runs health checks only under systemd, so Shakedown runs them itself.
        body.put("Healthcheck", Map.of("Test", List.of("NONE")));
        body.put("StopSignal", "SIGKILL");
        body.put("HostConfig", host);
        String name = nextName();
        make(removal(name), () -> api.post("/containers/create?name=" + name, body));
        return new RunningContainer(engine, name);
    }

    /** Returns its name. */
    String volume() {
        String name = nextName();
        make(
                "/volumes/" + name,
                () -> api.post("/volumes/create", Map.of("Name", name, "Labels", Map.of(LABEL, group))));
        return name;
    }

    void start(RunningContainer container) {
        DockerApi.uninterruptibly(() -> api.post(container.uri("/start")));
    }

    /** Nothing can be made afterwards. */
    void remove() {
        changing.lock();
        try {
            removed = true;
            while (!made.isEmpty()) {
                String removal = made.element();
                DockerApi.uninterruptibly(() -> api.delete(removal));
                made.pop();
            }
        } finally {
            changing.unlock();
        }
    }

    private void make(String removal, DockerApi.Calls creation) {
        changing.lock();
        try {
            if (removed) {
                throw api.lost("the container was removed");
            }
            made.push(removal);
            DockerApi.uninterruptibly(creation);
        } finally {
            changing.unlock();
        }
    }

    /** Names sort in the order of their making. */
    private String nextName() {
        return String.format(Locale.ROOT, "%s-%04d", group, numbers.incrementAndGet());
    }

    private static String removal(String container) {
        return "/containers/" + container + "?force=1&v=1";
    }
}
