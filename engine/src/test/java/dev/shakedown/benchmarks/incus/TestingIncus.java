package dev.shakedown.benchmarks.incus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.plugin.TestingContexts;
import dev.shakedown.runtime.incus.IncusApi;
import dev.shakedown.runtime.incus.IncusConnection;
import dev.shakedown.runtime.incus.IncusHostSettings;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import tools.jackson.databind.JsonNode;

/** The throwaway daemon that {@code scripts/test --all} starts, and the engine's view of it or of any other host. */
public final class TestingIncus {
    public static final Vertx VERTX = Vertx.vertx();
    private static final Map<Path, IncusApi> CLIENTS = new ConcurrentHashMap<>();
    private static final String VARIABLE = "SHAKEDOWN_TEST_INCUS_DIR";

    private TestingIncus() {}

    /** The variable lists a folder for each JVM that runs tests, since they look at all that a daemon holds. */
    public static Optional<Path> daemon() {
        int fork = Integer.getInteger("shakedown.tests.fork", 1);
        return Optional.ofNullable(System.getenv(VARIABLE))
                .map(folders -> folders.split(":", -1))
                .map(folders -> Path.of(folders[(fork - 1) % folders.length]));
    }

    /** Skips the test if there is no daemon. */
    public static Path require() {
        assumeTrue(daemon().isPresent(), "needs an Incus daemon: run scripts/test --all, or set " + VARIABLE);
        return daemon().orElseThrow();
    }

    /** The names of the daemon's projects, bridges and instances. */
    public static List<String> contents() throws InterruptedException {
        List<String> names = new ArrayList<>();
        for (String path : List.of("/projects", "/networks", "/network-acls", "/instances?all-projects=true")) {
            list(path).forEach(url -> names.add(url.asString()));
        }
        return names.stream().sorted().toList();
    }

    private static JsonNode list(String path) throws InterruptedException {
        try {
            return api().open(api().connection()
                            .send(
                                    HttpMethod.GET,
                                    "/1.0" + path,
                                    HttpRequest::send,
                                    IncusApi.LARGEST_REPLY,
                                    IncusApi.ANSWER_LIMIT))
                    .path("metadata");
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    public static IncusApi api() {
        return CLIENTS.computeIfAbsent(require().resolve("unix.socket"), TestingIncus::api);
    }

    public static IncusApi api(Path socket) {
        return new IncusApi(new IncusConnection(VERTX, IncusHostSettings.local(socket)), "default");
    }

    public static IncusPlugin local() {
        return incus("{}", require());
    }

    /** @param folder the working folder, and the only place where a local socket is sought */
    public static IncusPlugin incus(String configuration, Path folder) {
        return read(
                configuration,
                node -> new IncusPlugin(TestingContexts.of(
                        new HostMachine(Map.of("INCUS_DIR", folder.toString()), folder),
                        () -> VERTX,
                        node.like(Map.of("incus", node.value())))));
    }

    public static TestingTrial trial(IncusPlugin incus, String options, Map<String, String> files) {
        return new TestingTrial(TestingTrial.newTask(read(options, incus::environment), new AnswerSolver(), files));
    }

    public static MachineSession open(TestingTrial trial) throws InterruptedException {
        return (MachineSession) trial.task().environment().open(trial);
    }

    public static <T> T read(String yaml, Function<InputNode, T> reader) {
        InputProblems problems = new InputProblems();
        T value = reader.apply(YamlReader.parse("test.yaml", yaml, problems).orElseThrow());
        problems.throwIfAny();
        return value;
    }

    public static void assertFault(ThrowingCallable action, FailureCause cause, String reason) {
        assertThatThrownBy(action).isInstanceOfSatisfying(TrialFault.class, fault -> {
            assertThat(fault.failure().reason()).contains(reason);
            assertThat(fault.failure().cause()).isEqualTo(cause);
        });
    }
}
