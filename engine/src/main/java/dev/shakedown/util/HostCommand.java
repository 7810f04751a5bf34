package dev.shakedown.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A program that runs on the host, outside any sandbox. Never give it a contestant's code.
 *
 * @param variables its whole environment: it inherits none of the engine's
 */
public record HostCommand(List<String> line, Path folder, Map<String, String> variables) {
    /** @param errors empty where they were merged into the output */
    @SuppressWarnings("ArrayRecordComponent")
    public record Result(int exitCode, byte[] output, String errors) {
        public String text() {
            return new String(output, UTF_8);
        }
    }

    /** In the root folder, with an empty environment. */
    public static HostCommand of(List<String> line) {
        return new HostCommand(line, Path.of("/"), Map.of());
    }

    public HostCommand with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new HostCommand(line, folder, all);
    }

    /** For a caller that works the streams itself. */
    public ProcessBuilder builder() {
        ProcessBuilder builder = new ProcessBuilder(line).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder;
    }

    /** Adds all that it prints to the log. The caller ends it. */
    public Process start(Path log) throws IOException {
        return builder()
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    /**
     * For a program that soon ends by itself, and reads its input before it prints much. Its errors are merged into its
     * output. It needs no file, so it works on a full disk.
     */
    public Result ask(String input) throws IOException {
        Process process = builder().redirectErrorStream(true).start();
        feed(process, input);
        try (InputStream printed = process.getInputStream()) {
            byte[] output = printed.readAllBytes();
            return new Result(process.onExit().join().exitValue(), output, "");
        }
    }

    /** Its errors are merged into its output. It is killed at the limit, or if the thread is interrupted. */
    public Result run(Duration timeLimit) throws IOException, InterruptedException {
        return run(builder().redirectErrorStream(true), "", timeLimit);
    }

    /** The same, with an input, and with its errors kept apart. */
    public Result exchange(String input, Duration timeLimit) throws IOException, InterruptedException {
        return run(builder(), input, timeLimit);
    }

    /** Through files, since a pipe stays open for as long as anything that the program started lives. */
    private static Result run(ProcessBuilder builder, String input, Duration timeLimit)
            throws IOException, InterruptedException {
        Path out = Files.createTempFile("shakedown-", ".out");
        Path err = Files.createTempFile("shakedown-", ".err");
        try (InputStream output = Files.newInputStream(out);
                InputStream errors = Files.newInputStream(err)) {
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                // Both ends are open, so the files need no names, and a kill leaves nothing behind.
                Files.delete(out);
                Files.delete(err);
                Thread.ofPlatform().daemon().start(() -> feed(process, input));
                if (!process.waitFor(timeLimit.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw new IOException("no answer in " + timeLimit.toSeconds() + " s");
                }
                return new Result(process.exitValue(), output.readAllBytes(), new String(errors.readAllBytes(), UTF_8));
            } finally {
                process.destroyForcibly();
            }
        } finally {
            Files.deleteIfExists(out);
            Files.deleteIfExists(err);
        }
    }

    private static void feed(Process process, String input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException ignored) {
            // It ended without reading, and its exit code and output say why.
        }
    }
}
