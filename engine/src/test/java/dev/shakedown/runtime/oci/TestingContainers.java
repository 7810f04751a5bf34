package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Podman, through a service that the tests start, and the image that {@code scripts/base-image} makes. */
public final class TestingContainers {
    public static final String BASE_IMAGE = "localhost/shakedown-base:1";

    private static final HostMachine MACHINE =
            new HostMachine(System.getenv(), Path.of("").toAbsolutePath());
    private static @Nullable Vertx vertx;
    private static @Nullable PodmanService service;

    private TestingContainers() {}

    /** Skips the test where there is no podman. */
    public static ContainerHost host() throws IOException, InterruptedException {
        return host(ContainerSettings.DEFAULT);
    }

    public static ContainerHost host(ContainerSettings settings) throws IOException, InterruptedException {
        PodmanService running = service();
        ContainerHost host = new ContainerHost(MACHINE, () -> requireNonNull(vertx), settings, () -> List.of(running));
        assumeTrue(host.connection().engine().enforcesCaps(), "podman cannot cap containers here");
        return host;
    }

    /** The value of {@code DOCKER_HOST} for a command that a test runs. */
    public static String address() throws IOException, InterruptedException {
        host();
        return "unix://" + service().socket();
    }

    public static TestingTrial newTrial() {
        return new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of()));
    }

    private static synchronized PodmanService service() throws IOException, InterruptedException {
        if (service == null) {
            Optional<Path> podman = MACHINE.program("podman");
            assumeTrue(podman.isPresent(), "podman is not installed");
            Path script = Stream.of("scripts/base-image", "../scripts/base-image")
                    .map(MACHINE.workingFolder()::resolve)
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow();
            HostCommand.Result made = HostCommand.of(List.of(script.toString()))
                    .with(MACHINE.variables())
                    .run(Duration.ofMinutes(5));
            assertThat(made.text()).endsWith(BASE_IMAGE + "\n");
            vertx = Vertx.vertx(
                    new io.vertx.core.VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));
            service = new PodmanService(podman.get(), MACHINE);
        }
        return service;
    }
}
