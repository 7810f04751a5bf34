package dev.shakedown.ui.cli;

import dev.shakedown.app.Installation;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a command gets from the outside world, so that a test can run it in-process.
 *
 * @param out for results
 * @param err for progress and logs
 * @param terminal whether {@code err} is one
 * @param keyboard null unless somebody is there to answer questions
 */
record Invocation(
        Map<String, String> environment,
        Path workingFolder,
        Installation installation,
        PrintWriter out,
        PrintWriter err,
        boolean terminal,
        @Nullable BufferedReader keyboard,
        InterruptRouter interrupts) {}
