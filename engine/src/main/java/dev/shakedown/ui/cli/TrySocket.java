package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import jdk.net.ExtendedSocketOptions;

/** Where an open try is reached: a unix socket in a folder that only its user can enter. A connection is one step. */
record TrySocket(String id, Path path) {
    private static final int LONGEST_ADDRESS = 100;

    private interface Use<T> {
        T at(UnixDomainSocketAddress address) throws IOException;
    }

    static String newId() {
        return "try-" + UUID.randomUUID().toString().substring(24);
    }

    static boolean isId(String text) {
        return text.matches("try-[0-9a-f]{12}");
    }

    static TrySocket of(HostMachine host, String id) {
        if (!isId(id)) {
            throw new UserError("'" + id + "' is not the id of a try; --start prints one on its first line");
        }
        return new TrySocket(id, host.home().resolve("tries").resolve(id));
    }

    ServerSocketChannel listen() throws IOException {
        Path folder = Files.createDirectories(path.getParent());
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        return reach(
                address -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
    }

    /** Whether the other end runs as the user who made the socket. */
    boolean isOwners(SocketChannel connection) throws IOException {
        return connection.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(path));
    }

    TryReply ask(TryRequest request) throws InterruptedException {
        try (SocketChannel connection = reach(SocketChannel::open)) {
            send(connection, request.action().name(), request.text());
            DataInputStream reply = new DataInputStream(Channels.newInputStream(connection));
            return new TryReply(Integer.parseInt(text(reply)), text(reply), text(reply));
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return request.refusal(id + " is not open: it was finished, abandoned, killed or left idle for too long,"
                    + " or it belongs to another user or another SHAKEDOWN_HOME");
        }
    }

    static TryRequest receive(SocketChannel connection) throws IOException {
        DataInputStream request = new DataInputStream(Channels.newInputStream(connection));
        return new TryRequest(TryRequest.Action.valueOf(text(request)), text(request));
    }

    static void reply(SocketChannel connection, TryReply reply) throws IOException {
        send(connection, Integer.toString(reply.exitCode()), reply.output(), reply.message());
    }

    /** Each text goes after its length. Each step is a new process, which a JSON library would slow down. */
    private static void send(SocketChannel connection, String... texts) throws IOException {
        DataOutputStream out = new DataOutputStream(Channels.newOutputStream(connection));
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    private static String text(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    /** The kernel takes only short addresses, so a long one is reached through a link. */
    private <T> T reach(Use<T> use) throws IOException {
        if (path.toString().getBytes(UTF_8).length <= LONGEST_ADDRESS) {
            return use.at(UnixDomainSocketAddress.of(path));
        }
        Path link = Files.createSymbolicLink(Path.of("/tmp", "shakedown-" + UUID.randomUUID()), path.getParent());
        try {
            return use.at(UnixDomainSocketAddress.of(link.resolve(id)));
        } finally {
            Files.delete(link);
        }
    }
}
