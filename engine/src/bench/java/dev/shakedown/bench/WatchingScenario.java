package dev.shakedown.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shakedown.benchmarks.xo.screenshot.ChromeDriverProcess;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;
import tools.jackson.databind.JsonNode;

/** What it costs to watch a sweep that the service runs, and how soon its results show. */
record WatchingScenario(Path root, WorkloadRunner runner, BenchWorkload work) {
    private static final int CLIENTS = 200;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private interface Steps<T> {
        T run(ServiceProcess server) throws IOException, InterruptedException;
    }

    List<ResultRow> slowdown() throws IOException, InterruptedException {
        double alone = served(server -> seconds(server, 0));
        double watched = served(server -> seconds(server, CLIENTS));
        return List.of(
                row("Sweep with no client", "%.1f s", alone),
                row("With " + CLIENTS + " websocket clients", "%.1f s", watched),
                row("Slowed by", "%.1f%%", 100 * (watched / alone - 1)).atMost(10));
    }

    List<ResultRow> delay() throws IOException, InterruptedException {
        List<Double> delays = served(this::delaysInChromium);
        return List.of(
                row("From stored to on screen, median", "%,.0f ms", StoredTotals.median(delays)),
                row("The slowest result", "%,.0f ms", Collections.max(delays)).atMost(1_000));
    }

    /** On a fresh service, after one untimed trial. */
    private <T> T served(Steps<T> steps) throws IOException, InterruptedException {
        Path folder = runner.freshFolder();
        ShakedownHarness engine = new ShakedownHarness(root, "", false);
        try (MockProviderProcess mock = new MockProviderProcess(work.behaviour())) {
            TimedCommands shell = new TimedCommands(folder, engine.variables(folder, mock.baseUrl()));
            engine.prepare(shell, work, mock.baseUrl());
            try (ServiceProcess server = new ServiceProcess(root, shell)) {
                String first = server.get("/suites/cases/tasks?limit=1")
                        .at("/items/0/id")
                        .asString();
                server.awaitPasses(server.start(1, first));
                return steps.run(server);
            }
        }
    }

    private double seconds(ServiceProcess server, int clients) throws IOException, InterruptedException {
        String sweep = server.start(work.concurrency());
        CountDownLatch informed = new CountDownLatch(clients);
        for (int client = 0; client < clients; client++) {
            Thread.ofVirtual().start(() -> readUntilFinished(server, sweep, informed));
        }
        JsonNode ended = server.awaitPasses(sweep);
        if (!informed.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException(informed.getCount() + " clients never learned that the sweep had finished.");
        }
        return (millis(ended.path("ended_at")) - millis(ended.path("created_at"))) / 1000.0;
    }

    /** A bare socket that parses no message, since real clients spend their own machines' time. */
    private static void readUntilFinished(ServiceProcess server, String sweep, CountDownLatch informed) {
        String finished = "\"status\":\"finished\"";
        try (Socket socket = new Socket(server.address.getHost(), server.address.getPort())) {
            socket.getOutputStream()
                    .write(String.join(
                                    "\r\n",
                                    "GET /api/v1/events?sweep=" + sweep + " HTTP/1.1",
                                    "Host: localhost",
                                    "Connection: Upgrade",
                                    "Upgrade: websocket",
                                    "Sec-WebSocket-Version: 13",
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
                            .getBytes(US_ASCII));
            byte[] bytes = new byte[32 << 10];
            String seen = "";
            for (int count;
                    !seen.contains(finished) && (count = socket.getInputStream().read(bytes)) >= 0; ) {
                seen = seen.substring(Math.max(0, seen.length() - finished.length()))
                        + new String(bytes, 0, count, US_ASCII);
            }
            if (seen.contains(finished)) {
                informed.countDown();
            }
        } catch (IOException e) {
            System.err.println("A client failed: " + e);
        }
    }

    private List<Double> delaysInChromium(ServiceProcess server) throws IOException, InterruptedException {
        HostMachine host = new HostMachine(System.getenv(), root);
        Path chromium = host.program("chromium").orElseThrow(() -> new IOException("This scenario needs chromium."));
        Path program =
                host.program("chromedriver").orElseThrow(() -> new IOException("This scenario needs chromedriver."));
        try (ChromeDriverProcess driver = new ChromeDriverProcess(host, program)) {
            List<String> flags = List.of(
                    "--headless",
                    "--no-sandbox",
                    "--disable-gpu",
                    "--disable-dev-shm-usage",
                    "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                    "--user-data-dir=" + driver.folder().resolve("profile"));
            RemoteWebDriver page = new RemoteWebDriver(
                    driver.awaitAddress(PATIENCE).toURL(),
                    new ImmutableCapabilities(Map.of(
                            "browserName",
                            "chrome",
                            "goog:chromeOptions",
                            Map.of("binary", chromium.toString(), "args", flags))),
                    /* enableTracing= */ false);
            try {
                page.get(server.address + "/");
                String sweep = server.start(work.concurrency());
                page.executeScript(JarResources.text(WatchingScenario.class, "screen.js"), sweep, work.trials());
                server.awaitPasses(sweep);
                List<?> frames = (List<?>) page.executeAsyncScript("window.shown.then(arguments[0])");
                return delays(endings(server, sweep), frames);
            } finally {
                page.quit();
            }
        }
    }

    /** @param frames when each count of results was drawn, as pairs of time and count */
    private static List<Double> delays(List<Long> endings, List<?> frames) {
        List<Double> delays = new ArrayList<>();
        for (Object frame : frames) {
            List<?> pair = (List<?>) frame;
            while (delays.size() < ((Number) pair.get(1)).intValue()) {
                delays.add(((Number) pair.get(0)).doubleValue() - endings.get(delays.size()));
            }
        }
        return delays;
    }

    /** In order. */
    private static List<Long> endings(ServiceProcess server, String sweep) throws IOException, InterruptedException {
        List<Long> endings = new ArrayList<>();
        String path = "/sweeps/" + sweep + "/trials?order=recent&limit=500";
        for (JsonNode page = server.get(path);
                ;
                page = server.get(path + "&cursor=" + page.path("next").asString())) {
            page.path("items").forEach(trial -> endings.add(millis(trial.path("ended_at"))));
            if (page.path("next").isNull()) {
                return endings.reversed();
            }
        }
    }

    private static long millis(JsonNode time) {
        return Instant.parse(time.asString()).toEpochMilli();
    }

    private static ResultRow row(String measure, String format, double value) {
        return ResultRow.of(measure, format, Map.of(ShakedownHarness.NAME, value));
    }
}
