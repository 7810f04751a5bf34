package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One container: its programs, its state and its log.
 *
 * @param killedFor why Shakedown ended it, if it did
 */
record RunningContainer(ContainerEngine engine, String name, AtomicReference<@Nullable Failure> killedFor) {
    private static final int NOT_STARTED = 126;

    /** What a container ends with when it is killed or its engine stops. Its own programs can end so too. */
    private static final Set<Integer> KILLED = Set.of(-1, 137, 255);

    /** @param ended as the engine writes a time */
    record State(boolean running, int exitCode, boolean outOfMemory, String ended) {}

    RunningContainer(ContainerEngine engine, String name) {
        this(engine, name, new AtomicReference<>());
    }

    DockerApi api() {
        return engine.api();
    }

    String uri(String rest) {
        return "/containers/" + name + rest;
    }

    GuestProcess spawn(List<String> arguments, CommandContext context, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        Map<String, Object> body = Map.of(
                "Cmd",
                arguments,
                "User",
                requireNonNullElse(context.user(), ""),
                "WorkingDir",
                requireNonNullElse(context.folder(), ""),
                "Env",
                assignments(context.variables()),
                "AttachStdin",
                true,
                "AttachStdout",
                true,
                "AttachStderr",
                true);
        String exec;
        try {
            exec = api().post(uri("/exec"), body).path("Id").asString("");
        } catch (DockerRefusal refusal) {
            throw blame(refusal);
        }
        return new ExecStream(api(), exec, stdout, stderr, started -> {
            if (started) {
                return exitCode(exec);
            }
            requireRunning();
            stderr.accept("the container could not start the program\n".getBytes(UTF_8));
            return NOT_STARTED;
        });
    }

    static List<String> assignments(Map<String, String> variables) {
        return variables.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .toList();
    }

    State state() throws InterruptedException {
        JsonNode state = api().find(uri("/json"))
                .orElseThrow(() -> api().lost("the container was removed"))
                .path("State");
        return new State(
                state.path("Running").asBoolean(false)
                        || state.path("Restarting").asBoolean(false),
                state.path("ExitCode").asInt(-1),
                state.path("OOMKilled").asBoolean(false),
                state.path("FinishedAt").asString(""));
    }

    /** Its volumes do not count. */
    long bytesWritten() throws InterruptedException {
        return api().get(uri("/json?size=1")).path("SizeRw").asLong(0);
    }

    /** Whatever is then tried in it fails for that reason. */
    void kill(Failure reason) throws InterruptedException {
        killedFor.set(reason);
        api().post(uri("/kill"));
    }

    /** The last lines that its first process printed. */
    String log() throws InterruptedException {
        String frames = api().send(HttpMethod.GET, uri("/logs?stdout=1&stderr=1&tail=20"), HttpRequest::send, 1 << 20)
                .body()
                .toString(ISO_8859_1);
        return Texts.abridge(
                new String(frames.replaceAll("(?s)[\\x01\\x02]\\x00{3}.{4}", "").getBytes(ISO_8859_1), UTF_8).strip(),
                1000);
    }

    /** Whose fault it is that the engine would not act on this container. */
    TrialFault blame(DockerRefusal refusal) throws InterruptedException {
        requireRunning();
        // The engine refuses a container that is ending a moment before it says so.
        Thread.sleep(1000);
        requireRunning();
        return api().lost(refusal);
    }

    void requireRunning() throws InterruptedException {
        Failure reason = killedFor.get();
        if (reason != null) {
            throw new TrialFault(reason);
        }
        try {
            State state = state();
            if (state.running()) {
                return;
            }
            if (state.outOfMemory()) {
                throw new TrialFault(FailureCause.RESOURCE_LIMIT, "the container ran out of memory and ended");
            }
            throw KILLED.contains(state.exitCode()) && !endedByItself(state)
                    ? api().lost("the container was stopped")
                    : new TrialFault(
                            FailureCause.WRONG_RESULT,
                            "what ran in the container ended it, with exit code " + state.exitCode());
        } catch (DockerRefusal refusal) {
            throw api().lost(refusal);
        }
    }

    /** Whether the engine saw it end, and nobody had asked for that. An engine that was restarted saw nothing. */
    private boolean endedByItself(State state) throws InterruptedException {
        // Podman does not log every request to stop.
        if (state.exitCode() < 0
                || (engine.isPodman()
                        && api().get("/v4.0.0/libpod" + uri("/json"))
                                .at("/State/StoppedByUser")
                                .asBoolean(false))) {
            return false;
        }
        // The log may lag behind the state, so the answer waits a moment.
        String uri = "/events?since=" + (OffsetDateTime.parse(state.ended()).toEpochSecond() - 60)
                + "&until=" + (Instant.now().getEpochSecond() + 3)
                + "&filters=" + DockerApi.escape(Json.write(Map.of("container", List.of(name))));
        List<String> actions = DockerApi.accepted(
                        api().send(HttpMethod.GET, uri, HttpRequest::send, DockerApi.LARGEST_REPLY))
                .body()
                .toString(UTF_8)
                .lines()
                .map(event -> Json.MAPPER.readTree(event).path("Action").asString(""))
                .toList();
        return actions.contains("die") && Collections.disjoint(actions, List.of("kill", "stop", "remove", "destroy"));
    }

    /** The engine may close the stream a moment before it knows the code. */
    private int exitCode(String exec) throws InterruptedException {
        long deadline = System.nanoTime() + DockerApi.PATIENCE.toNanos();
        for (long pause = 2; System.nanoTime() - deadline < 0; pause = Math.min(500, 2 * pause)) {
            JsonNode state;
            try {
                state = api().get("/exec/" + exec + "/json");
            } catch (DockerRefusal refusal) {
                throw blame(refusal);
            }
            if (!state.path("Running").asBoolean(false)
                    && state.path("ExitCode").isNumber()) {
                int code = state.path("ExitCode").asInt(-1);
                if (KILLED.contains(code)) {
                    requireRunning();
                }
                return code;
            }
            Thread.sleep(pause);
        }
        throw api().lost("it closed the streams of a program that still runs");
    }
}
