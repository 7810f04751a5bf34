package dev.shakedown.agents.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import reactor.core.publisher.Mono;

/** MCP over the standard streams of a program in a guest. The SDK's own transport would start it on the host. */
final class ProcessTransport implements McpClientTransport {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final CompletableFuture<ServerProcess> started = new CompletableFuture<>();
    private final CompletableFuture<String> flooded = new CompletableFuture<>();
    private volatile UnaryOperator<Mono<JSONRPCMessage>> handler = UnaryOperator.identity();

    private ProcessTransport() {}

    static ProcessTransport start(Guest guest, List<String> command, CommandContext context)
            throws InterruptedException {
        ProcessTransport transport = new ProcessTransport();
        transport.started.complete(new ServerProcess(guest, command, context, transport::receive));
        return transport;
    }

    ServerProcess process() {
        return started.join();
    }

    /** As {@link ServerProcess#ended}. */
    CompletableFuture<String> ended() {
        return process().ended().applyToEither(flooded, reason -> reason);
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> session) {
        handler = session::apply;
        return Mono.empty();
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.fromRunnable(() -> process().write(McpJson.write(message) + "\n"));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return McpJson.MAPPER.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    /** Many servers print a greeting between their messages. It goes to their log. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void receive(byte[] data) {
        for (byte next : data) {
            if (next == '\n') {
                String text = line.toString(UTF_8);
                line.reset();
                McpJson.read(text)
                        .ifPresentOrElse(
                                message -> handler.apply(Mono.just(message)).subscribe(),
                                () -> started.thenAccept(process -> process.note(text + "\n")));
            } else if (line.size() < McpJson.LARGEST_MESSAGE) {
                line.write(next);
            } else {
                flooded.complete("sent a message of more than " + (McpJson.LARGEST_MESSAGE >> 20) + " MiB");
            }
        }
    }
}
