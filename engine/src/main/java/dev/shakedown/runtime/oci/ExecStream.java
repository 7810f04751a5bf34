package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shakedown.runtime.GuestProcess;
import io.netty.channel.socket.DuplexChannel;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.net.NetSocketInternal;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The connection to one program in a container. After the HTTP head, it carries input one way and frames the other. */
final class ExecStream implements GuestProcess {
    private static final String BODY = "{\"Detach\":false,\"Tty\":false}";
    private static final int FRAME_HEAD = 8;

    private final Consumer<byte[]> stdout;
    private final Consumer<byte[]> stderr;
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final Future<NetSocket> connection;

    /** Input must wait for the head, since the engine drops what comes earlier. */
    private final Promise<NetSocket> upgraded = Promise.promise();

    private Future<NetSocket> written = upgraded.future();
    private volatile boolean abandoned;

    // Only the connection's event loop uses these two.
    private final RecordParser parser = RecordParser.newDelimited("\r\n\r\n");
    private @Nullable Consumer<byte[]> payloadOf;

    /** Says how the program ended, once its stream has. */
    @FunctionalInterface
    interface Outcome {
        int exitCode(boolean started) throws InterruptedException;
    }

    ExecStream(DockerApi api, String exec, Consumer<byte[]> stdout, Consumer<byte[]> stderr, Outcome outcome)
            throws InterruptedException {
        this.stdout = stdout;
        this.stderr = stderr;
        connection = api.connect()
                .onFailure(cause -> exit.completeExceptionally(api.lost(cause)))
                .onSuccess(socket -> begin(socket, exec, outcome));
    }

    private void begin(NetSocket socket, String exec, Outcome outcome) {
        // A write that fails because the program has ended must not cost its last output.
        channel(socket).config().setAutoClose(false);
        parser.handler(head -> {
            if (!head.toString(ISO_8859_1).matches("(?s)HTTP/1\\.[01] (101|200).*")) {
                socket.close();
                return;
            }
            parser.fixedSizeMode(FRAME_HEAD);
            parser.handler(this::acceptFramePart);
            upgraded.complete(socket);
        });
        socket.handler(parser).exceptionHandler(ignored -> socket.close()).endHandler(ended -> {
            boolean started = upgraded.future().succeeded();
            Thread.startVirtualThread(() -> settle(outcome, started));
        });
        socket.write("POST /exec/" + exec + "/start HTTP/1.1\r\nHost: docker\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n"
                + "Content-Type: application/json\r\nContent-Length: " + BODY.length() + "\r\n\r\n" + BODY);
    }

    private void acceptFramePart(Buffer part) {
        if (payloadOf != null) {
            payloadOf.accept(part.getBytes());
            payloadOf = null;
            parser.fixedSizeMode(FRAME_HEAD);
        } else if (part.getInt(4) > 0) {
            payloadOf = part.getByte(0) == 1 ? stdout : stderr;
            parser.fixedSizeMode(part.getInt(4));
        }
    }

    private void settle(Outcome outcome, boolean started) {
        try {
            exit.complete(abandoned ? -1 : outcome.exitCode(started));
        } catch (InterruptedException | RuntimeException e) {
            exit.completeExceptionally(e);
        }
    }

    @Override
    public synchronized void write(byte[] input) {
        if (input.length > 0) {
            written =
                    written.compose(socket -> socket.write(Buffer.buffer(input)).map(socket));
        }
    }

    @Override
    public synchronized void endInput() {
        written = written.andThen(sent -> {
            if (sent.succeeded()) {
                var unused = channel(sent.result()).shutdownOutput();
            }
        });
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return exit;
    }

    @Override
    public void close() {
        abandoned = true;
        // Vert.x's own close waits for input that the program may never read.
        connection.onSuccess(socket -> {
            var unused = ((NetSocketInternal) socket).channelHandlerContext().close();
        });
    }

    /** Vert.x cannot close one direction of a connection. */
    private static DuplexChannel channel(NetSocket socket) {
        return (DuplexChannel)
                ((NetSocketInternal) socket).channelHandlerContext().channel();
    }
}
