package dev.shakedown.runtime.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One command in an instance. Its output is streamed and not recorded by the daemon, which would need room on the
 * instance's disk and would put no bound on it.
 */
public final class InstanceCommand implements AutoCloseable {
    static final int MOST_OUTPUT = 4 << 20;

    private final IncusApi api;
    private final List<Future<CommandStream>> channels = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private volatile boolean flooded;

    /** @param overrun the limit at which the command was stopped, if any */
    public record Result(
            MachineSession.Output output, @Nullable Failure overrun) {
        /** @throws TrialFault blaming the model if the command was stopped */
        public MachineSession.Output finished() {
            if (overrun != null) {
                throw new TrialFault(overrun, output);
            }
            return output;
        }
    }

    private InstanceCommand(IncusApi api) {
        this.api = api;
    }

    /** @param request the command and its settings, as the API takes them */
    static Result run(IncusApi api, String instancePath, Map<String, Object> request, byte[] input, Duration limit)
            throws InterruptedException {
        Map<String, Object> streamed = new HashMap<>(request);
        streamed.put("wait-for-websocket", true);
        streamed.put("interactive", false);
        try (InstanceCommand execution = new InstanceCommand(api)) {
            return execution.follow(api.begin(HttpMethod.POST, instancePath + "/exec", streamed), input, limit);
        } catch (TimeoutException e) {
            throw api.silence(IncusApi.PATIENCE);
        }
    }

    /** The daemon kills a command whose control stream closes. */
    @Override
    public void close() {
        channels.forEach(channel -> channel.onSuccess(CommandStream::close));
    }

    private Result follow(JsonNode envelope, byte[] input, Duration limit)
            throws InterruptedException, TimeoutException {
        // The command starts once the other three are open, and may be over at once.
        await(open(envelope, "control", data -> {}));
        Future<CommandStream> out = open(envelope, "1", data -> keep(data, stdout));
        Future<CommandStream> err = open(envelope, "2", data -> keep(data, stderr));
        await(Future.all(out, err));
        await(open(envelope, "0", data -> {})).sendAndEnd(input);

        Optional<JsonNode> operation = api.outcome(envelope, limit);
        if (operation.isPresent()) {
            await(Future.all(out.result().ended(), err.result().ended()));
        }
        if (flooded) {
            return stopped(
                    FailureCause.RESOURCE_LIMIT,
                    "the command printed more than " + (MOST_OUTPUT >> 20) + " MiB and was stopped");
        }
        if (operation.isEmpty()) {
            return stopped(FailureCause.TIMEOUT, "the command was stopped after " + limit.toSeconds() + " s");
        }
        // Exit codes 126 and 127 make the operation a failure, though the command ran.
        int exitCode = operation.get().at("/metadata/return").asInt(-1);
        if (exitCode < 0) {
            throw api.failure(operation.get());
        }
        return new Result(output(exitCode), null);
    }

    private Future<CommandStream> open(JsonNode envelope, String stream, Consumer<Buffer> receiver) {
        JsonNode operation = envelope.path("metadata");
        String path = "/operations/" + operation.path("id").asString("") + "/websocket?secret="
                + operation.at("/metadata/fds/" + stream).asString("");
        Future<CommandStream> channel = CommandStream.open(api.connection(), api.uri(path), receiver);
        channels.add(channel);
        return channel;
    }

    private void keep(Buffer data, ByteArrayOutputStream kept) {
        int room = MOST_OUTPUT - kept.size();
        kept.writeBytes(data.getBytes(0, Math.min(room, data.length())));
        if (data.length() > room && !flooded) {
            flooded = true;
            close();
        }
    }

    private <T> T await(Future<T> future) throws InterruptedException, TimeoutException {
        return api.connection().await(future, IncusApi.PATIENCE, this::close);
    }

    private Result stopped(FailureCause cause, String reason) {
        return new Result(output(-1), new Failure(cause, reason));
    }

    private MachineSession.Output output(int exitCode) {
        return new MachineSession.Output(exitCode, stdout.toString(UTF_8), stderr.toString(UTF_8));
    }
}
