package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.oci.ContainerService.Launch;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Builds and runs a Compose project that a contestant wrote. Whatever the user allows to tasks, it gets no privileges,
 * none of this machine's files or variables, and no network but that between its services.
 */
public final class SubmittedProject implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SubmittedProject.class);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int MOST_SERVICES = 8;
    private static final String READ_ONLY = "read_only";

    private final ContainerHost.Connection connection;
    private final GroupResources resources;
    private final SubmittedImages builder;
    private final Trial.Lease lease;
    private final boolean keepsLayers;
    private final Map<String, ContainerService> services = new TreeMap<>();
    private final Map<String, ContainerImage> images = new HashMap<>();
    private @Nullable ContainerGroup group;

    /** @param output the start of what it printed, or why it could not run */
    public record Result(boolean ok, String output, boolean running) {}

    /** @param keepsLayers whether each step gets a layer, which {@link #rebuild} and the size of an image need */
    public SubmittedProject(ContainerHost host, BaseImages bases, boolean keepsLayers, Trial trial)
            throws InterruptedException {
        String name = "shakedown-" + UUID.randomUUID();
        connection = host.connection();
        resources = new GroupResources(connection.engine(), name);
        builder = new SubmittedImages(connection, bases, name, keepsLayers);
        this.keepsLayers = keepsLayers;
        lease = trial.lease(ContainerHost.LEASE, name + "@" + api().name());
    }

    /**
     * Obtains the images that a task lists.
     *
     * @param setups by each image's {@link BaseImages#shortName}: a script for stages that build on it, or an empty one
     * @param mirror what stands before each name, with its slash; empty for the image's own registry
     * @throws TrialFault if no project can run here
     */
    public static BaseImages prepare(ContainerHost host, Map<String, String> setups, String mirror)
            throws InterruptedException {
        String obstacle = host.obstacle(List.of(ContainerCaps.DEFAULT), true).orElse(null);
        if (obstacle != null) {
            throw new TrialFault(FailureCause.UNSUPPORTED, obstacle);
        }
        ContainerHost.Connection connection = host.connection();
        if (connection.engine().isPodman() && connection.engine().version().matches("[0-4]\\..*")) {
            throw new TrialFault(FailureCause.UNSUPPORTED, "it needs podman 5 or Docker, to build without a network");
        }
        Map<String, ContainerImage> images = new HashMap<>();
        for (String name : setups.keySet()) {
            ImageSource source = new ImageSource.Named(mirror + name);
            if (source.name().startsWith("localhost/") && !connection.images().has(source.name())) {
                connection.helpers().provideBaseFor(source);
                if (!source.name().equals(ContainerHost.BASE_IMAGE)) {
                    throw new TrialFault(FailureCause.UNSUPPORTED, "there is no image " + source.name());
                }
            }
            images.put(name, connection.images().obtain(source, ContainerRequest.BUILD_LIMIT, host::newBuildNetwork));
        }
        return new BaseImages(images, setups);
    }

    /**
     * Builds the images and starts each service once those that it depends on are ready.
     *
     * @param project as a Compose file has it
     * @throws SubmissionFailure if that is refused or does not work
     */
    public void start(JsonNode project, FileTree files) throws InterruptedException {
        ContainerPlan plan = plan(project, files);
        try {
            for (ContainerService service : plan.services()) {
                services.put(service.name(), service);
                if (!images.containsKey(service.image().name())) {
                    images.put(service.image().name(), builder.obtain(service.image()));
                }
            }
        } catch (DockerRefusal refusal) {
            throw api().lost(refusal);
        }
        group = new ContainerGroup(
                new ContainerPlan(
                        plan.request(),
                        plan.services().stream()
                                .map(service -> bounded(service, project))
                                .toList(),
                        List.of(),
                        List.of()),
                resources,
                new GroupNetwork(resources, connection.helpers(), List.of(), false),
                new DiskCap(ContainerSettings.DEFAULT.diskMebibytes()),
                List.of(),
                lease);
        try {
            group.startServices(images);
        } catch (DockerRefusal refusal) {
            throw new SubmissionFailure("a container did not start: " + refusal.getMessage());
        } catch (TrialFault fault) {
            if (fault.failure().cause() != FailureCause.BROKEN_FIXTURE) {
                throw fault;
            }
            throw new SubmissionFailure(fault.failure().reason());
        }
    }

    /** Each service's image and health check, as plain JSON values. */
    public Map<String, Object> describe() throws InterruptedException {
        Map<String, Object> described = new TreeMap<>();
        for (ContainerService service : services.values()) {
            JsonNode image = api().get("/images/" + image(service).digest() + "/json");
            HealthCheck health = health(service);
            Map<String, Object> fields = new TreeMap<>(Map.of(
                    "user",
                            requireNonNullElse(
                                    service.launch().user(), image(service).user()),
                    "ports", List.copyOf(image.at("/Config/ExposedPorts").propertyNames()),
                    "health",
                            Map.of(
                                    "command", health.command(),
                                    "interval", seconds(health.interval()),
                                    "timeout", seconds(health.timeout()),
                                    "start_period", seconds(health.startPeriod()),
                                    "retries", health.retries())));
            // In one layer, what a later step deletes would not count.
            if (keepsLayers) {
                fields.put("bytes", image.path("Size").asLong(0));
            }
            described.put(service.name(), fields);
        }
        return described;
    }

    /** @param script null for the service's own health check */
    public Result run(String name, @Nullable String script) throws InterruptedException {
        ContainerService service = services.get(name);
        if (service == null) {
            return new Result(false, "there is no service " + name, false);
        }
        List<String> command = script == null ? health(service).command() : HealthCheck.script(script);
        return command.isEmpty()
                ? new Result(false, "it has no health check", true)
                : run(requireNonNull(group).service(name).orElseThrow().container(), command);
    }

    /** Builds a service's image from other files, and runs a script in it in place of its own command. */
    public Result rebuild(JsonNode project, FileTree files, String name, String script) throws InterruptedException {
        try {
            ContainerService service = plan(project, files).services().stream()
                    .filter(each -> each.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new SubmissionFailure("there is no service " + name));
            RunningContainer container = resources.container(
                    builder.obtain(service.image()),
                    Launch.WAITING,
                    ContainerCaps.DEFAULT,
                    name,
                    Map.of("NetworkMode", "none"));
            resources.start(container);
            return run(container, HealthCheck.script(script));
        } catch (SubmissionFailure | DockerRefusal e) {
            return new Result(false, String.valueOf(e.getMessage()), false);
        }
    }

    /** What cannot be removed keeps its lease, so that a later command removes it. */
    @Override
    public void close() {
        try {
            resources.remove();
            DockerApi.uninterruptibly(builder::remove);
            lease.close();
        } catch (DockerRefusal | TrialFault e) {
            LOG.warn("A container or an image is left for 'shakedown clean' to remove: {}", e.getMessage());
        }
    }

    static ContainerPlan plan(JsonNode project, FileTree files) {
        String name = ".shakedown-compose.json";
        // The reader refuses this key, since a task's own containers get files after they start.
        JsonNode readable = project.deepCopy();
        readable.path("services").forEach(service -> service.asObject().remove(READ_ONLY));
        ContainerRequest request = new ContainerRequest(
                "unused",
                files.with(FileTree.ofText(Map.of(name, Json.write(readable)))),
                ContainerCaps.DEFAULT,
                false,
                null,
                null,
                Map.of(),
                null,
                PATIENCE,
                true,
                new ContainerRequest.Compose(List.of(name), Map.of()));
        ContainerPlan plan = ComposeReader.read(request, ContainerSettings.DEFAULT, HostVariables.of(Map.of()));
        List<String> reasons = plan.obstacles().isEmpty() ? plan.problems() : plan.obstacles();
        if (!reasons.isEmpty()) {
            throw new SubmissionFailure(String.join("; ", reasons)
                    .replaceAll("\\. To allow it[^;]*", "")
                    .replace("environment/" + name, "the project"));
        }
        Set<String> names = Set.copyOf(project.path("services").propertyNames());
        List<ContainerService> own = plan.services().stream()
                .filter(service -> names.contains(service.name()))
                .toList();
        if (own.size() > MOST_SERVICES) {
            throw new SubmissionFailure("a project has at most " + MOST_SERVICES + " services");
        }
        // The engine would read what follows as options of the mount, some of which name this machine's folders.
        if (own.stream()
                .flatMap(service -> service.mounts().stream())
                .anyMatch(mount -> mount.target().matches("(?s).*[:,].*"))) {
            throw new SubmissionFailure("refused: the target of a mount has a colon or a comma");
        }
        return new ContainerPlan(request, own, List.of(), List.of());
    }

    /** The contestant chooses neither its caps nor how long it is waited for. */
    private ContainerService bounded(ContainerService service, JsonNode project) {
        Launch launch = service.launch();
        // The reader has a service named main wait for a model.
        if (!project.path("services").path(service.name()).has("command")) {
            launch = new Launch(
                    launch.entrypoint(), null, launch.user(), launch.folder(), launch.variables(), launch.terminal());
        }
        Map<String, Object> hostSettings = new HashMap<>(service.hostSettings());
        hostSettings.put(
                "ReadonlyRootfs",
                project.path("services").path(service.name()).path(READ_ONLY).asBoolean(false));
        return new ContainerService(
                service.name(),
                service.image(),
                ContainerCaps.DEFAULT,
                launch,
                new HealthCheck(health(service).command(), Duration.ZERO, PATIENCE, PATIENCE, 1),
                service.needs(),
                service.mounts(),
                service.networking(),
                hostSettings);
    }

    private static Result run(RunningContainer container, List<String> command) throws InterruptedException {
        TrialFault fault = null;
        try {
            ProgramOutput output = ProgramOutput.of(container, command, PATIENCE);
            if (output.succeeded() || container.state().running()) {
                return new Result(output.succeeded(), output.text(), true);
            }
        } catch (TrialFault e) {
            fault = e;
        }
        RunningContainer.State state = container.state();
        if (fault != null && state.running()) {
            throw fault;
        }
        return new Result(
                false, ("it ended with exit code " + state.exitCode() + "\n" + container.log()).strip(), false);
    }

    private HealthCheck health(ContainerService service) {
        return requireNonNullElse(service.health(), image(service).health());
    }

    private ContainerImage image(ContainerService service) {
        return requireNonNull(images.get(service.image().name()));
    }

    private DockerApi api() {
        return connection.engine().api();
    }

    private static Number seconds(Duration time) {
        return time.toMillis() % 1000 == 0 ? (Number) time.toSeconds() : (Number) (time.toMillis() / 1000.0);
    }
}
