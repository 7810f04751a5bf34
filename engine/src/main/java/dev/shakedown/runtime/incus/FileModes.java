package dev.shakedown.runtime.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Asks for the types of an instance's files, with the one request of SFTP that this takes. The daemon's REST API calls a
 * named pipe a file, and then waits for ever to read it.
 */
final class FileModes implements AutoCloseable {
    private static final byte INIT = 1;
    private static final byte VERSION_REPLY = 2;
    private static final byte LSTAT = 7;
    private static final byte ATTRIBUTES = 105;
    private static final int VERSION = 3;
    private static final int HAS_SIZE = 1;
    private static final int HAS_OWNER = 2;
    private static final int TYPE_BITS = 0170000;
    private static final int LARGEST_REPLY = 1 << 16;

    private final NetSocket socket;
    private final BlockingQueue<Buffer> replies = new LinkedBlockingQueue<>();

    private FileModes(NetSocket socket) {
        this.socket = socket;
        RecordParser parser = RecordParser.newFixed(4);
        expectReply(parser);
        socket.handler(parser);
        socket.exceptionHandler(dropped -> replies.add(Buffer.buffer()));
        socket.closeHandler(closed -> replies.add(Buffer.buffer()));
    }

    static FileModes open(IncusApi api, String instancePath) throws InterruptedException {
        Future<Optional<FileModes>> opening = api.connection()
                .request(HttpMethod.GET, api.uri(instancePath + "/sftp"))
                .compose(request -> request.putHeader("Connection", "Upgrade")
                        .putHeader("Upgrade", "sftp")
                        .connect()
                        .map(response -> response.statusCode() == 101
                                ? Optional.of(new FileModes(response.netSocket()))
                                : Optional.empty()));
        try {
            Optional<FileModes> opened = api.connection()
                    .await(
                            opening,
                            IncusApi.ANSWER_LIMIT,
                            () -> opening.onSuccess(late -> late.ifPresent(FileModes::close)));
            if (opened.isEmpty()) {
                api.get(instancePath);
                throw new IncusRefusal(0, "its files cannot be reached");
            }
            opened.get().send(Buffer.buffer().appendByte(INIT).appendInt(VERSION));
            return opened.get();
        } catch (TimeoutException e) {
            throw api.noAnswer(IncusApi.ANSWER_LIMIT);
        }
    }

    static boolean isRegular(int mode) {
        return (mode & TYPE_BITS) == 0100000;
    }

    static boolean isFolder(int mode) {
        return (mode & TYPE_BITS) == 0040000;
    }

    /** The type and permissions as {@code lstat} gives them, or 0 if there is no such file. */
    int of(String path) throws InterruptedException {
        byte[] name = path.getBytes(UTF_8);
        send(Buffer.buffer()
                .appendByte(LSTAT)
                .appendInt(0)
                .appendInt(name.length)
                .appendBytes(name));
        Buffer reply;
        do {
            reply = replies.poll(IncusApi.ANSWER_LIMIT.toSeconds(), TimeUnit.SECONDS);
            if (reply == null || reply.length() == 0) {
                throw new IncusRefusal(0, path + " cannot be looked at");
            }
        } while (reply.getByte(0) == VERSION_REPLY);
        if (reply.getByte(0) != ATTRIBUTES) {
            return 0;
        }
        int flags = reply.getInt(5);
        return reply.getInt(9 + ((flags & HAS_SIZE) == 0 ? 0 : 8) + ((flags & HAS_OWNER) == 0 ? 0 : 8));
    }

    @Override
    public void close() {
        socket.close();
    }

    private void send(Buffer packet) {
        socket.write(Buffer.buffer().appendInt(packet.length()).appendBuffer(packet));
    }

    private void expectReply(RecordParser parser) {
        parser.fixedSizeMode(4);
        parser.handler(head -> {
            if (head.getInt(0) <= 0 || head.getInt(0) > LARGEST_REPLY) {
                close();
                return;
            }
            parser.fixedSizeMode(head.getInt(0));
            parser.handler(reply -> {
                replies.add(reply);
                expectReply(parser);
            });
        });
    }
}
