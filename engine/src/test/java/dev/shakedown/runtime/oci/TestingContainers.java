package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Podman, through a service that the tests start, or the socket in the property {@code shakedown.tests.engine}. */
public final class TestingContainers {
    public static final String BASE_IMAGE = ContainerHost.BASE_IMAGE;

    private static final HostMachine MACHINE =
            new HostMachine(System.getenv(), Path.of("").toAbsolutePath());
    private static @Nullable Vertx vertx;
    private static @Nullable EngineAddress service;

    private TestingContainers() {}

    /** Skips the test where there is no podman. */
    public static ContainerHost host() {
        return host(ContainerSettings.DEFAULT);
    }

    public static ContainerHost host(ContainerSettings settings) {
        EngineAddress running = service();
        ContainerHost host = new ContainerHost(MACHINE, () -> requireNonNull(vertx), settings, () -> List.of(running));
        assumeTrue(host.connection().engine().enforcesCaps(), "podman cannot cap containers here");
        return host;
    }

    /** The value of {@code DOCKER_HOST} for a command that a test runs. */
    public static String address() throws InterruptedException {
        host();
        return "unix://" + service().socket();
    }

    public static TestingTrial newTrial() {
        return new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of()));
    }

    /** The group of the running container whose working folder this is. */
    public static Optional<String> groupWorkingIn(String folder) throws InterruptedException {
        DockerApi api = host().connection().engine().api();
        for (JsonNode listed : api.get("/containers/json")) {
            Optional<JsonNode> settings = api.find(
                            "/containers/" + listed.path("Id").asString() + "/json")
                    .map(container -> container.path("Config"))
                    .filter(found -> found.path("WorkingDir").asString("").equals(folder));
            if (settings.isPresent()) {
                return Optional.of(
                        settings.get().at("/Labels/dev.shakedown.group").asString());
            }
        }
        return Optional.empty();
    }

    /** The names of a group's containers and volumes. */
    public static List<String> partsOf(String group) throws InterruptedException {
        DockerApi api = host().connection().engine().api();
        return Stream.concat(
                        api.get("/containers/json?all=1").valueStream().map(container -> container.at("/Names/0")),
                        api.get("/volumes").path("Volumes").valueStream().map(volume -> volume.path("Name")))
                .map(JsonNode::asString)
                .filter(name -> name.contains(group))
                .toList();
    }

    private static synchronized EngineAddress service() {
        if (service == null) {
            Optional<Path> podman = MACHINE.program("podman");
            String socket = System.getProperty("shakedown.tests.engine");
            assumeTrue(socket != null || podman.isPresent(), "podman is not installed");
            vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));
            service = socket != null
                    ? new EngineAddress.UnixSocket(Path.of(socket))
                    : new PodmanService(podman.get(), MACHINE);
        }
        return service;
    }
}
