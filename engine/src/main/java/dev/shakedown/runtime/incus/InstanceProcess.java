package dev.shakedown.runtime.incus;

import dev.shakedown.runtime.GuestProcess;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * A program in an instance. Its output is streamed and not recorded by the daemon, which would need room on the
 * instance's disk and would put no bound on it.
 */
final class InstanceProcess implements GuestProcess {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final IncusApi api;
    private final JsonNode reply;
    private final List<Future<CommandStream>> streams = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();

    private InstanceProcess(IncusApi api, JsonNode reply) {
        this.api = api;
        this.reply = reply;
    }

    /** Gives a refusal that comes after the start to whoever is to blame for it. */
    @FunctionalInterface
    interface RefusalHandler {
        int attempt(ProjectLease.Work<Integer> work) throws InterruptedException;
    }

    /** @param request the command and its settings, as the API takes them */
    static InstanceProcess start(
            IncusInstance instance,
            Map<String, Object> request,
            Consumer<byte[]> stdout,
            Consumer<byte[]> stderr,
            RefusalHandler refusals)
            throws InterruptedException {
        Map<String, Object> streamed = new HashMap<>(request);
        streamed.put("wait-for-websocket", true);
        streamed.put("interactive", false);
        InstanceProcess process = new InstanceProcess(
                instance.api(), instance.api().begin(HttpMethod.POST, instance.path() + "/exec", streamed));
        // The command starts once the other three are open, and may be over at once.
        process.await(process.open("control", data -> {}));
        Future<CommandStream> out = process.open("1", stdout);
        Future<CommandStream> err = process.open("2", stderr);
        process.await(Future.all(out, err));
        process.await(process.open("0", data -> {}));
        Thread.startVirtualThread(() -> {
            try {
                process.exit.complete(refusals.attempt(() -> process.awaitExit(out.result(), err.result())));
            } catch (InterruptedException | RuntimeException e) {
                process.exit.completeExceptionally(e);
            } finally {
                process.close();
            }
        });
        return process;
    }

    @Override
    public void write(byte[] input) {
        streams.getLast().result().send(input);
    }

    @Override
    public void endInput() {
        streams.getLast().result().end();
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return exit;
    }

    /** The daemon kills a command whose control stream closes. */
    @Override
    public void close() {
        streams.forEach(stream -> stream.onSuccess(CommandStream::close));
    }

    private int awaitExit(CommandStream out, CommandStream err) throws InterruptedException {
        Optional<JsonNode> operation;
        do {
            operation = api.outcome(reply, LONGEST_WAIT);
        } while (operation.isEmpty());
        await(Future.all(out.ended(), err.ended()));
        // Exit codes 126 and 127 make the operation a failure, though the command ran.
        int exitCode = operation.get().at("/metadata/return").asInt(-1);
        if (exitCode < 0) {
            throw api.failure(operation.get());
        }
        return exitCode;
    }

    private Future<CommandStream> open(String stream, Consumer<byte[]> receiver) {
        JsonNode operation = reply.path("metadata");
        String path = "/operations/" + operation.path("id").asString("") + "/websocket?secret="
                + operation.at("/metadata/fds/" + stream).asString("");
        Future<CommandStream> opening =
                CommandStream.open(api.connection(), api.uri(path), data -> receiver.accept(data.getBytes()));
        streams.add(opening);
        return opening;
    }

    private void await(Future<?> future) throws InterruptedException {
        try {
            api.connection().await(future, IncusApi.ANSWER_LIMIT, this::close);
        } catch (TimeoutException e) {
            throw api.noAnswer(IncusApi.ANSWER_LIMIT);
        }
    }
}
