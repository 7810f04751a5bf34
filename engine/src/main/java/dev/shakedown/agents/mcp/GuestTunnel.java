package dev.shakedown.agents.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A port of this machine's loopback that leads to a server on a guest's network, since the SDK's HTTP client needs one.
 * Other users of the machine can reach the port, so a connection's first request must bear a secret.
 */
final class GuestTunnel implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String HEADER = "x-tunnel-secret";
    private static final int LONGEST_HEAD = 16 * 1024;

    private final Guest guest;
    private final McpAddress address;
    private final String secret = UUID.randomUUID().toString();
    private final NetServer server;
    private final AtomicBoolean first = new AtomicBoolean(true);
    private volatile String lastError = "";

    GuestTunnel(Vertx vertx, Guest guest, McpAddress address) {
        this.guest = guest;
        this.address = address;
        server = vertx.createNetServer();
        Await.awaitUninterruptibly(server.connectHandler(this::accept).listen(0, LOOPBACK));
    }

    McpClientTransport transport() {
        return address.transport("http://" + LOOPBACK + ":" + server.actualPort(), Map.of(HEADER, secret));
    }

    /** Empty, or a colon and why the last connection could not be made. */
    String lastWords() {
        return lastError.isBlank() ? "" : ": " + lastError.strip();
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(server.close().otherwiseEmpty());
    }

    private void accept(NetSocket socket) {
        Buffer head = Buffer.buffer();
        socket.exceptionHandler(hungUp -> {});
        socket.handler(data -> {
            if (head.appendBuffer(data).toString().contains(secret)) {
                socket.pause();
                Thread.ofVirtual().start(() -> join(socket, head));
            } else if (head.length() > LONGEST_HEAD) {
                socket.close();
            }
        });
    }

    /** Only the first connection waits for the server to listen. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void join(NetSocket socket, Buffer head) {
        String target = "TCP:" + address.url().getHost() + ":" + address.port()
                + (first.getAndSet(false) ? ",interval=0.1,retry=" + 9 * McpConnection.START_LIMIT.toSeconds() : "");
        try {
            GuestProcess process = guest.spawnSocat(
                    List.of("-", target),
                    data -> socket.write(Buffer.buffer(data)),
                    error -> lastError = new String(error, UTF_8));
            process.write(head.getBytes());
            process.exit().whenComplete((code, lost) -> {
                socket.close();
                process.close();
            });
            socket.handler(data -> process.write(data.getBytes()))
                    .endHandler(end -> process.endInput())
                    .resume();
        } catch (TrialFault | InterruptedException e) {
            lastError = String.valueOf(e.getMessage());
            socket.close();
        }
    }
}
