package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class MetricsTest {
    private static final String TOKEN = "0123456789abcdef";

    private PaidModelCli paid;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        paid.questions(4);
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    @Test
    void theServiceCountsTheTrialsAndCallsOfItsSweeps() throws Exception {
        AtomicBoolean throttled = new AtomicBoolean();
        paid.provider.script(request -> switch (PaidModelCli.number(request)) {
            case 1 -> MockReply.chat(request, "No idea.");
            case 2 -> MockReply.error(500, "server_error", "Down.");
            case 3 ->
                throttled.getAndSet(true)
                        ? PaidModelCli.right(request)
                        : MockReply.error(429, "rate_limit_exceeded", "Slow down.");
            default -> PaidModelCli.right(request);
        });
        paid.cli.write(
                "shakedown.yaml",
                Files.readString(paid.cli.folder.resolve("shakedown.yaml"))
                        .replace("throttle_timeout: 1s", "throttle_timeout: 5m"));
        try (TestingService service = new TestingService(paid.cli, "serve cases.jsonl")) {
            service.api
                    .post("/sweeps", "{'suites': ['cases'], 'models': ['small']}")
                    .expect(201);
            Eventually.holds(() -> service.said().contains("incomplete"));

            String text = get(service.address + "/metrics").body();
            assertThat(text.lines())
                    .contains(
                            "shakedown_trials_total{blame=\"none\",model=\"small\",outcome=\"passed\"} 2.0",
                            "shakedown_trials_total{blame=\"model\",model=\"small\",outcome=\"failed\"} 1.0",
                            "shakedown_trials_total{blame=\"provider\",model=\"small\",outcome=\"error\"} 1.0",
                            "shakedown_trials_running{model=\"small\"} 0.0",
                            "shakedown_model_calls_total{ending=\"replied\",model=\"small\"} 3.0",
                            "shakedown_model_calls_total{ending=\"throttled\",model=\"small\"} 1.0",
                            "shakedown_model_calls_total{ending=\"failed\",model=\"small\"} 2.0",
                            "shakedown_model_tokens_total{kind=\"input\",model=\"small\"} 300.0",
                            "shakedown_model_latency_seconds_count{model=\"small\"} 3")
                    .allMatch(line -> line.startsWith("shakedown_") || line.startsWith("#"));
            assertThat(text).containsPattern("shakedown_model_cost_usd_total\\{model=\"small\"} 4\\.(2|199)");
        }
    }

    @Test
    void aRunAnswersOnItsMetricsPortToThoseWithTheToken() throws Exception {
        paid.provider.script(request -> MockReply.never());
        paid.cli.environment.put("SHAKEDOWN_TOKEN", TOKEN);
        Process run = paid.cli.start("run cases.jsonl --metrics-port 0");
        try {
            paid.provider.awaitRequests(4);
            Matcher printed =
                    Pattern.compile("Metrics: (http://127.0.0.1:\\d+)/metrics").matcher(paid.cli.log());
            assertThat(printed.find()).as(paid.cli.log()).isTrue();
            String address = printed.group(1);

            assertThat(get(address + "/metrics").statusCode()).isEqualTo(401);
            assertThat(get(address + "/healthz").statusCode()).isEqualTo(200);
            assertThat(get(address + "/api/v1/sweeps", "Authorization", "Bearer " + TOKEN)
                            .statusCode())
                    .isEqualTo(404);
            assertThat(get(address + "/metrics", "Authorization", "Bearer " + TOKEN)
                            .body()
                            .lines())
                    .contains(
                            "shakedown_trials_running{model=\"small\"} 4.0",
                            "shakedown_limiter_in_flight{model=\"small\"} 4.0");
        } finally {
            run.destroyForcibly().waitFor();
        }
    }

    @Test
    void aPortThatCannotBeHadIsRefusedBeforeAnyCall() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(paid.cli
                            .run("run cases.jsonl --metrics-port " + taken.getLocalPort())
                            .expect(2)
                            .err())
                    .contains("cannot listen on");
        }
        assertThat(paid.cli
                        .run("run cases.jsonl --metrics-port 70000")
                        .expect(2)
                        .err())
                .contains("0 to 65535");
        assertThat(paid.cli
                        .run("run cases.jsonl --metrics-port 0 --metrics-host 0.0.0.0")
                        .expect(2)
                        .err())
                .contains("needs a token");
        assertThat(paid.cli
                        .run("run cases.jsonl --metrics-host 127.0.0.1")
                        .expect(2)
                        .err())
                .contains("goes with --metrics-port");
        assertThat(paid.requests()).isZero();
        assertThat(paid.cli.run("list sweeps").expect(0).out()).doesNotContain("small");
    }

    static HttpResponse<String> get(String address, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address));
        if (headers.length > 0) {
            request.headers(headers);
        }
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        }
    }
}
