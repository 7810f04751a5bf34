package dev.shakedown.ui.listening;

import java.io.IOException;
import java.net.InetSocketAddress;

/** The TCP sockets that this process's user has open on this machine. */
@FunctionalInterface
interface OwnSockets {
    /** Whether one of them leads from the client's address to the server's. Blocks. */
    boolean has(InetSocketAddress client, InetSocketAddress server) throws IOException;

    static OwnSockets ofThisSystem() {
        return System.getProperty("os.name").equals("Linux") ? new LinuxSockets() : new LsofSockets();
    }
}
