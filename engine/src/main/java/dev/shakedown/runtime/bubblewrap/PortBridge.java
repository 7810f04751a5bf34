package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** A sandbox's only way out: connections to {@code 127.0.0.1:port} reach whoever serves the unix socket. */
public record PortBridge(int port, Path socket) {
    private static final String TARGET = "/run/bridge.sock";
    private static final String SCRIPT = JarResources.text(PortBridge.class, "bridge.txt");

    /** It opens the socket to the sandbox's user. The folder around it keeps other users out. */
    SandboxMount mount() {
        try {
            Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-rw-rw-"));
        } catch (IOException e) {
            throw CommandSupervisor.notStarted(String.valueOf(e.getMessage()));
        }
        return SandboxMount.readOnly(socket, TARGET);
    }

    /** Leaves the bridge in the background, and ends once that listens. */
    String script() {
        return Placeholders.fill(SCRIPT, Map.of("port", port, "socket", TARGET));
    }
}
