package dev.shakedown.runtime.bubblewrap;

import java.nio.file.Path;

/** A sandbox's only way out: connections to its loopback {@code port} reach whoever serves the unix socket. */
public record PortBridge(int port, Path socket) {}
