package dev.shakedown.runtime.incus;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.util.Base64;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * One stream of a running command: a websocket on which binary frames carry data and a text frame ends it. The framing
 * is done here because Vert.x's websocket client cannot connect to a unix socket.
 */
final class CommandStream {
    private static final int FINAL = 0x80;
    private static final int MASKED = 0x80;
    private static final int TEXT = 1;
    private static final int BINARY = 2;
    private static final int CLOSE = 8;
    private static final int PING = 9;
    private static final int PONG = 10;
    private static final int SHORT_LENGTH = 126;
    private static final int LONG_LENGTH = 127;

    /** Far above the 32 KiB that a daemon sends. */
    private static final int LARGEST_FRAME = 16 << 20;

    private final NetSocket socket;
    private final Consumer<Buffer> receiver;
    private final RecordParser parser = RecordParser.newFixed(2);
    private final Promise<Void> ended = Promise.promise();

    private CommandStream(NetSocket socket, Consumer<Buffer> receiver) {
        this.socket = socket;
        this.receiver = receiver;
        expectFrame();
        socket.handler(parser);
        // The daemon ends by dropping the connection. The exit code comes from its operation.
        socket.exceptionHandler(dropped -> ended.tryComplete());
        socket.closeHandler(closed -> ended.tryComplete());
    }

    /** @param receiver is called on the event loop */
    static Future<CommandStream> open(IncusConnection connection, String uri, Consumer<Buffer> receiver) {
        byte[] key = new byte[16];
        ThreadLocalRandom.current().nextBytes(key);
        return connection
                .request(HttpMethod.GET, uri)
                .compose(request -> request.putHeader("Connection", "Upgrade")
                        .putHeader("Upgrade", "websocket")
                        .putHeader("Sec-WebSocket-Version", "13")
                        .putHeader("Sec-WebSocket-Key", Base64.getEncoder().encodeToString(key))
                        .connect()
                        .compose(response -> response.statusCode() == 101
                                ? Future.succeededFuture(new CommandStream(response.netSocket(), receiver))
                                : Future.failedFuture(
                                        "a command's stream was refused with HTTP " + response.statusCode())));
    }

    Future<Void> ended() {
        return ended.future();
    }

    void send(byte[] data) {
        if (data.length > 0) {
            send(BINARY, Buffer.buffer(data));
        }
    }

    void end() {
        send(TEXT, Buffer.buffer());
    }

    void close() {
        socket.close();
    }

    private void send(int opcode, Buffer payload) {
        Buffer frame = Buffer.buffer().appendByte((byte) (FINAL | opcode));
        if (payload.length() < SHORT_LENGTH) {
            frame.appendByte((byte) (MASKED | payload.length()));
        } else if (payload.length() <= 0xffff) {
            frame.appendByte((byte) (MASKED | SHORT_LENGTH)).appendUnsignedShort(payload.length());
        } else {
            frame.appendByte((byte) (MASKED | LONG_LENGTH)).appendLong(payload.length());
        }
        // A mask of zeros. Masking protects caching proxies, and none can sit inside a unix socket or mutual TLS.
        socket.write(frame.appendInt(0).appendBuffer(payload));
    }

    private void expectFrame() {
        expect(2, head -> {
            int opcode = head.getByte(0) & 0x0f;
            int length = head.getByte(1) & 0x7f;
            switch (length) {
                case SHORT_LENGTH -> expect(2, more -> expectPayload(opcode, more.getUnsignedShort(0)));
                case LONG_LENGTH -> expect(8, more -> expectPayload(opcode, more.getLong(0)));
                default -> expectPayload(opcode, length);
            }
        });
    }

    private void expectPayload(int opcode, long length) {
        if (length == 0) {
            received(opcode, Buffer.buffer());
        } else if (length > 0 && length <= LARGEST_FRAME) {
            expect((int) length, payload -> received(opcode, payload));
        } else {
            close();
        }
    }

    private void received(int opcode, Buffer payload) {
        switch (opcode) {
            case TEXT, CLOSE -> ended.tryComplete();
            case PING -> send(PONG, payload);
            case PONG -> {}
            default -> receiver.accept(payload);
        }
        expectFrame();
    }

    private void expect(int length, Consumer<Buffer> then) {
        parser.fixedSizeMode(length);
        parser.handler(then::accept);
    }
}
