package dev.shakedown.engine.distributed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.testing.Eventually;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A real Temporal server on loopback, which keeps its state in a file. It starts on first use and ends with the JVM. */
public final class TestingTemporal {
    private static TestingTemporal shared;

    public final Path folder;
    private final Path program;
    private int port;
    private Process server;

    private TestingTemporal(Path program) throws IOException {
        this.program = program;
        folder = Files.createTempDirectory("shakedown-temporal-");
        Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    }

    /** Skips the test unless all tests are to run. */
    public static synchronized TestingTemporal get() throws Exception {
        assumeTrue(Boolean.getBoolean("shakedown.tests.all"), "needs a Temporal server; scripts/test --all runs it");
        if (shared == null) {
            Path program = new HostMachine(System.getenv(), Path.of("").toAbsolutePath())
                    .program("temporal")
                    .orElseThrow(
                            () -> new AssertionError("'temporal' is not installed; scripts/test --all installs it"));
            TestingTemporal temporal = new TestingTemporal(program);
            // It cannot be asked for any free port, and another process may take the one that was found.
            Eventually.holds(() -> {
                temporal.port = freePort();
                return temporal.start();
            });
            shared = temporal;
        }
        return shared;
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public int port() {
        return port;
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public void kill() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    public void startAgain() throws Exception {
        Eventually.holds(this::start);
    }

    /** What Temporal's own command line prints. */
    public String ask(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addAll(List.of("--address", address()));
        Process process = process(command).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return process.waitFor() == 0 ? output : "failed: " + output;
    }

    /** Whether none of a sweep's workflows is running. */
    public boolean isDoneWith(String sweepId) throws Exception {
        String query = "ExecutionStatus = 'Running' AND WorkflowId STARTS_WITH 'shakedown-" + sweepId + "'";
        return ask("workflow", "count", "--query", query).strip().equals("Total: 0");
    }

    private boolean start() throws Exception {
        Path log = folder.resolve("server.log");
        server = process(List.of(
                        "server",
                        "start-dev",
                        "--headless",
                        "--ip",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(port),
                        "--db-filename",
                        folder.resolve("temporal.db").toString(),
                        "--sqlite-pragma",
                        "journal_mode=WAL",
                        "--sqlite-pragma",
                        "synchronous=OFF",
                        "--dynamic-config-value",
                        "limit.historyCount.suggestContinueAsNew=30"))
                .redirectOutput(log.toFile())
                .start();
        Eventually.holds(() -> !server.isAlive() || Files.readString(log).contains(":" + port));
        Eventually.holds(() -> !server.isAlive()
                || !ask("operator", "namespace", "describe", "--namespace", "default")
                        .startsWith("failed"));
        return server.isAlive();
    }

    private ProcessBuilder process(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), arguments.stream())
                        .toList())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().put("HOME", folder.toString());
        return builder;
    }

    private void remove() {
        if (server != null) {
            server.destroyForcibly().onExit().join();
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
