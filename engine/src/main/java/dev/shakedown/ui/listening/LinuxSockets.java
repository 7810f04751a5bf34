package dev.shakedown.ui.listening;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the kernel's tables of sockets, {@code /proc/net/tcp} and {@code tcp6}. */
final class LinuxSockets implements OwnSockets {
    private static final Path SELF = Path.of("/proc/self");
    private static final int USER_COLUMN = 7;
    private static final int INODE_COLUMN = 9;
    private static final int IPV4_BYTES = 4;
    private static final int IPV6_BYTES = 16;

    /** A table is no snapshot: a reading can miss a row while other sockets come and go. */
    private static final int READINGS = 3;

    @Override
    public boolean has(InetSocketAddress client, InetSocketAddress server) throws IOException {
        // An IPv6 socket can connect to an IPv4 address, as Java's do.
        List<Integer> widths = client.getAddress().getAddress().length == IPV4_BYTES
                ? List.of(IPV4_BYTES, IPV6_BYTES)
                : List.of(IPV6_BYTES);
        for (int reading = 0; reading < READINGS; reading++) {
            for (int width : widths) {
                Optional<Integer> user = user(
                        SELF.resolve(width == IPV4_BYTES ? "net/tcp" : "net/tcp6"),
                        ": " + spell(client, width) + " " + spell(server, width) + " ");
                if (user.isPresent()) {
                    return user.get().equals(Files.getAttribute(SELF, "unix:uid"));
                }
            }
        }
        return false;
    }

    /** A socket that its program has closed has no inode, and may be listed as root's whoever made it. */
    private static Optional<Integer> user(Path table, String ends) throws IOException {
        // A kernel without IPv6 has no table for it.
        try (Stream<String> rows = Files.exists(table) ? Files.lines(table) : Stream.empty()) {
            return rows.filter(row -> row.contains(ends))
                    .map(row -> row.strip().split(" +", -1))
                    .filter(columns -> !columns[INODE_COLUMN].equals("0"))
                    .map(columns -> Integer.parseUnsignedInt(columns[USER_COLUMN]))
                    .findFirst();
        }
    }

    /** The address as 32-bit words in the machine's byte order, and then the port, all in hexadecimal. */
    private static String spell(InetSocketAddress end, int width) {
        byte[] address = end.getAddress().getAddress();
        ByteBuffer bytes = ByteBuffer.allocate(width).order(ByteOrder.nativeOrder());
        bytes.put(width - address.length, address);
        if (width > address.length) {
            bytes.putShort(width - address.length - Short.BYTES, (short) 0xffff);
        }
        StringBuilder text = new StringBuilder();
        while (bytes.hasRemaining()) {
            text.append(String.format(Locale.ROOT, "%08X", bytes.getInt()));
        }
        return text + String.format(Locale.ROOT, ":%04X", end.getPort());
    }
}
