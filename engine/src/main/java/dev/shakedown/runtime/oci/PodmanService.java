package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Podman's API service, on a socket of this process's own. It ends with this process, even after {@code kill -9}. */
final class PodmanService implements EngineAddress {
    /** The end of the input stands for the end of the JVM. */
    private static final String SCRIPT = """
            exec 3<&0
            (read -r _ <&3; kill $$; rm -rf "$2") >/dev/null 2>&1 &
            exec "$1" system service --time=0 "unix://$2/api" </dev/null 3<&-
            """;

    private static final Pattern PASSED_ON = Pattern.compile(
            "PATH|HOME|USER|TMPDIR|XDG_\\w+|CONTAINERS_\\w+|DBUS_\\w+|REGISTRY_AUTH_FILE|SSL_CERT_\\w+|(?i:\\w+_proxy)");
    private static final Duration LONGEST_START = Duration.ofMinutes(1);

    private final Path program;
    private final HostMachine host;
    private final ReentrantLock starting = new ReentrantLock();
    private @Nullable Running running;

    private record Running(Process process, Path socket) {}

    PodmanService(Path program, HostMachine host) {
        this.program = program;
        this.host = host;
    }

    @Override
    public String name() {
        return "podman";
    }

    @Override
    public Path socket() throws InterruptedException {
        starting.lockInterruptibly();
        try {
            if (running == null || !running.process().isAlive()) {
                running = start();
            }
            return running.socket();
        } catch (IOException e) {
            throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "podman's service did not start: " + e.getMessage());
        } finally {
            starting.unlock();
        }
    }

    private Running start() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("shakedown-podman-");
        Path log = Files.createFile(folder.resolve("log"));
        Path socket = folder.resolve("api");
        Map<String, String> variables = new HashMap<>(host.variables());
        variables.keySet().removeIf(name -> !PASSED_ON.matcher(name).matches());
        try (InputStream printed = Files.newInputStream(log)) {
            // In a session of its own, so that it outlives Ctrl-C and can still remove the containers.
            Process process = HostCommand.of(
                            List.of("setsid", "/bin/sh", "-c", SCRIPT, "sh", program.toString(), folder.toString()))
                    .with(variables)
                    .start(log);
            long deadline = System.nanoTime() + LONGEST_START.toNanos();
            while (!Files.exists(socket)) {
                if (process.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                    process.destroy();
                    throw new IOException(Texts.abridge(new String(printed.readAllBytes(), UTF_8).strip(), 500));
                }
            }
            return new Running(process, socket);
        }
    }
}
