package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.MachineSession;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A started command: its pipes, and the means to end it with all its children. */
final class SandboxProcess implements AutoCloseable {
    /** {@code --die-with-parent} follows the thread that forked, so that thread must live as long as the JVM. */
    private static final ExecutorService FORKER = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("sandbox-fork").daemon().factory());

    /** Reading a pipe would hold a virtual thread's carrier. */
    static final ExecutorService PIPES = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("sandbox-pipe-", 1).daemon().factory());

    /**
     * Finding a command's processes reads all of /proc. On the carriers, many commands' turns at that leave no time for
     * any other virtual thread, such as those that answer the commands' own calls.
     */
    private static final ExecutorService MEASURER = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("sandbox-measure").daemon().factory());

    private final Process process;
    private final int outputCap;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final CountDownLatch drained = new CountDownLatch(2);
    private volatile boolean started;
    private volatile boolean flooded;

    private SandboxProcess(Process process, int outputCap) {
        this.process = process;
        this.outputCap = outputCap;
    }

    static Process fork(ProcessBuilder builder) throws IOException {
        CompletableFuture<Process> forked = new CompletableFuture<>();
        FORKER.execute(() -> {
            try {
                forked.complete(builder.start());
            } catch (IOException | RuntimeException e) {
                forked.completeExceptionally(e);
            }
        });
        try {
            return forked.join();
        } catch (CompletionException e) {
            throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    static SandboxProcess start(ProcessBuilder builder, String input, int outputCap) throws IOException {
        SandboxProcess child = new SandboxProcess(fork(builder), outputCap);
        PIPES.execute(() -> child.awaitHandshake(input));
        PIPES.execute(() -> child.drain(child.process.getErrorStream(), child.stderr));
        return child;
    }

    /** Whether the sandbox started. This is settled before any of the command runs, so the command cannot fake it. */
    boolean started() {
        return started;
    }

    boolean flooded() {
        return flooded;
    }

    boolean endsWithin(Duration time) throws InterruptedException {
        return process.waitFor(time.toNanos(), TimeUnit.NANOSECONDS);
    }

    ProcessUsage usage() throws InterruptedException {
        try {
            return MEASURER.submit(() -> ProcessUsage.of(process.descendants().toList()))
                    .get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }

    /** Once it has ended. Only an unconfined command can leave a process behind that holds the pipes open. */
    MachineSession.Output output() throws InterruptedException {
        boolean complete = drained.await(10, TimeUnit.SECONDS);
        return new MachineSession.Output(
                process.exitValue(),
                stdout.toString(UTF_8),
                stderr.toString(UTF_8) + (complete ? "" : "\n[a background process is still running]"));
    }

    /** Ends it, and gives what it had printed. */
    MachineSession.Output stop() throws InterruptedException {
        close();
        return output();
    }

    /** Returns when all its processes are gone, on an interrupted thread too. */
    @Override
    public void close() {
        boolean interrupted = false;
        for (int round = 0; process.isAlive(); round++) {
            // The launcher waits for the sandbox's first process, which the kernel ends last.
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            if (round > 200) {
                process.toHandle().destroyForcibly();
            }
            try {
                process.waitFor(50, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void awaitHandshake(String input) {
        try {
            started = process.getInputStream().read() == '.';
        } catch (IOException e) {
            started = false;
        }
        if (input.isEmpty()) {
            release(input);
        } else {
            PIPES.execute(() -> release(input));
        }
        drain(process.getInputStream(), stdout);
    }

    private void release(String input) {
        try (OutputStream stdin = process.getOutputStream()) {
            if (started) {
                sharePipes();
                stdin.write(("\n" + input).getBytes(UTF_8));
            }
        } catch (IOException ignored) {
            // A command need not read its input.
        }
    }

    /** Lets a command that runs as another user open /dev/stderr and the like. */
    private void sharePipes() {
        try {
            for (int descriptor = 0; descriptor <= 2; descriptor++) {
                Files.setAttribute(Path.of("/proc/" + process.pid() + "/fd/" + descriptor), "unix:mode", 0666);
            }
        } catch (IOException ignored) {
            // The descriptors themselves work all the same.
        }
    }

    private void drain(InputStream pipe, ByteArrayOutputStream kept) {
        try (pipe) {
            byte[] buffer = new byte[8192];
            for (int length = pipe.read(buffer); length >= 0; length = pipe.read(buffer)) {
                if (kept.size() + length > outputCap) {
                    flooded = true;
                    return;
                }
                kept.write(buffer, 0, length);
            }
        } catch (IOException ignored) {
            // The pipe was closed because the command ended.
        } finally {
            drained.countDown();
        }
    }
}
