package dev.shakedown.runtime.bubblewrap;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file or folder of the host, as a command sees it at {@code target}. No target lies in a writable mount. */
public record SandboxMount(
        Path source,
        String target,
        boolean writable,
        @Nullable Overlay overlay) {
    /**
     * @param beneath shows through the source, and is never written to
     * @param work an empty folder on the source's file system, for the kernel's own use
     */
    public record Overlay(Path beneath, Path work) {}

    public SandboxMount(Path source, String target, boolean writable) {
        this(source, target, writable, null);
    }

    public static SandboxMount readOnly(Path source, String target) {
        return new SandboxMount(source, target, false);
    }

    public static SandboxMount writable(Path source, String target) {
        return new SandboxMount(source, target, true);
    }

    public static SandboxMount overlay(Path source, String target, Overlay overlay) {
        return new SandboxMount(source, target, true, overlay);
    }
}
