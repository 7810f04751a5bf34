package dev.shakedown.spi;

import java.nio.file.Path;

/** A file or folder of this machine, which every user can read, and the path at which a guest sees it, read-only. */
public record HostMount(Path source, String target) {}
