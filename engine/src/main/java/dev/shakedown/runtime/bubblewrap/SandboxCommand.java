package dev.shakedown.runtime.bubblewrap;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program to run in a fresh sandbox.
 *
 * @param arguments chosen by the engine; a model's text goes in a file or in {@code input}
 * @param variables its whole environment, besides PATH, HOME, TMPDIR and LANG
 * @param timeLimit counts from when it starts, not while it is queued
 */
public record SandboxCommand(
        List<String> arguments,
        Map<String, String> variables,
        List<SandboxMount> mounts,
        @Nullable PortBridge bridge,
        String input,
        Duration timeLimit) {}
