package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.testing.Eventually;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Holds what ships in {@code config/} against a real Prometheus. */
@Timeout(300)
class PrometheusTest {
    private static final Path SHIPPED = TestingCli.CHECKOUT.resolve("config/prometheus");
    private static final Path GRAFANA = TestingCli.CHECKOUT.resolve("config/grafana/shakedown.json");
    private static final Pattern SELECTOR = Pattern.compile("shakedown_[a-z_]+(\\{[^}]*})?");

    private PaidModelCli paid;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    @Test
    void theConfigurationIsSoundAndEachAlertFiresWhenItShould() throws Exception {
        promtool("", "check", "config", SHIPPED.resolve("prometheus.yml").toString());
        promtool("", "test", "rules", "src/test/resources/alerts-test.yml");
    }

    @Test
    void prometheusScrapesASweepAndEveryShippedQueryFindsItsMetrics() throws Exception {
        assumeTrue(Boolean.getBoolean("shakedown.tests.all"), "starts a daemon: run scripts/test --all");
        paid.cli.write("pooled/one/task.yaml", """
                prompt: 1 is the number. Say it.
                environment: {type: sandbox}
                solver: answer
                checks: [{name: a command runs, command: "true"}]
                """);
        try (TestingService service = new TestingService(paid.cli, "serve pooled");
                Scraper scraper = new Scraper(service.address)) {
            service.api
                    .post("/sweeps", "{'suites': ['pooled'], 'models': ['small'], 'repeats': 3}")
                    .expect(201);
            Eventually.holds(() -> service.said().contains("finished"));
            Eventually.holds(() -> scraper.isReady()
                    && !scraper.query(
                                    "shakedown_trials_total{outcome='passed'} == 3 and on () shakedown_database_rows_total > 0")
                            .isEmpty());

            promtool(MetricsTest.get(service.address + "/metrics").body(), "check", "metrics");
            List<String> panels = Json.MAPPER.readTree(GRAFANA).findValuesAsString("expr").stream()
                    .map(query -> query.replace("$model", ".*").replaceAll("\\$__\\w+", "1m"))
                    .toList();
            for (String panel : panels) {
                scraper.query(panel);
            }
            String queries = String.join("\n", panels) + "\n" + Files.readString(SHIPPED.resolve("alerts.yml"));
            List<String> selectors = SELECTOR.matcher(queries)
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .toList();
            assertThat(selectors).hasSizeGreaterThan(20);
            for (String selector : selectors) {
                assertThat(scraper.query(selector)).as(selector).isNotEmpty();
            }
        }
    }

    private String program(String name) {
        Optional<Path> found = new HostMachine(paid.cli.environment, paid.cli.folder).program(name);
        assumeTrue(found.isPresent(), name + " is not installed; on Debian, scripts/setup --tests fetches it");
        return found.orElseThrow().toString();
    }

    private void promtool(String input, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(program("promtool"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
    }

    /** Prometheus on the shipped configuration, with the service as its only target. */
    private final class Scraper implements AutoCloseable {
        private final String address;
        private final Process process;

        Scraper(String service) throws IOException {
            Path configuration = paid.cli.write(
                    "prometheus/prometheus.yml",
                    Files.readString(SHIPPED.resolve("prometheus.yml"))
                            .replace("scrape_interval: 5s", "scrape_interval: 1s")
                            .replaceAll("- 127.0.0.1:7071.*", "")
                            .replace("127.0.0.1:7070", service.substring("http://".length())));
            Files.copy(SHIPPED.resolve("alerts.yml"), configuration.resolveSibling("alerts.yml"));
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                address = "127.0.0.1:" + free.getLocalPort();
            }
            process = new ProcessBuilder(
                            program("prometheus"),
                            "--config.file=" + configuration,
                            "--storage.tsdb.path=" + configuration.resolveSibling("data"),
                            "--web.listen-address=" + address)
                    .redirectErrorStream(true)
                    .redirectOutput(configuration.resolveSibling("log").toFile())
                    .start();
        }

        boolean isReady() throws Exception {
            String log = Files.readString(paid.cli.folder.resolve("prometheus/log"));
            assertThat(process.isAlive()).as(log).isTrue();
            return log.contains("Server is ready");
        }

        JsonNode query(String query) throws Exception {
            JsonNode answer = Json.MAPPER.readTree(
                    MetricsTest.get("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8))
                            .body());
            assertThat(answer.path("status").asString())
                    .as("%s: %s", query, answer)
                    .isEqualTo("success");
            return answer.at("/data/result");
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
