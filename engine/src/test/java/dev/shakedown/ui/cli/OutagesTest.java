package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A provider that is down costs a sweep time, and no results. */
@Timeout(180)
class OutagesTest {
    private static final MockReply DOWN = MockReply.error(503, "unavailable", "Down");

    private PaidModelCli paid;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        paid.questions(40);
        configure("retries: 1, retry_delay: 1ms", "retries: 50, retry_delay: 1ms");
    }

    @AfterEach
    void close() {
        paid.close();
    }

    @Test
    void trialsAreHeldUntilTheProviderIsBack() throws IOException {
        // It comes back only for a probe, so no retry can outlast it.
        paid.provider.script(request -> {
            if (!isQuestion(request.lastText())) {
                paid.provider.script(PaidModelCli::right);
            }
            return DOWN;
        });

        assertThat(paid.cli.run("run cases.jsonl").expect(0).err()).contains("holding its trials", "answers again");
        assertThat(paid.cli.model("small").path("passed").asInt()).isEqualTo(40);
    }

    @Test
    void aLongOutageLeavesTrialsForAPlainResume() throws IOException {
        configure("throttle_timeout: 1s", "outage_timeout: 200ms");
        paid.provider.script(request -> DOWN);

        assertThat(paid.cli.run("run cases.jsonl").expect(3).err())
                .contains("has been down for 0.2s")
                .doesNotContain("--retry-errors");
        assertThat(paid.cli.model("small").path("errors").asInt(-1)).isZero();

        paid.provider.script(PaidModelCli::right);
        paid.cli.run("resume latest").expect(0);
    }

    @Test
    void aClosedPortLeavesTrialsForAPlainResume() throws IOException {
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String closed = "http://127.0.0.1:" + reserved.getLocalPort() + "/v1";
            configure(paid.provider.url(), closed);
            assertThat(paid.cli.run("run cases.jsonl").expect(3).err()).contains("cannot be reached");
            configure(closed, paid.provider.url());
        }
        paid.cli.run("resume latest").expect(0);
    }

    @Test
    void promptsThatAlwaysFailAreErrorsAndNoOutage() throws IOException {
        configure("retries: 50, retry_delay: 1ms", "retries: 2, retry_delay: 20ms");
        paid.provider.script(request -> isQuestion(request.lastText()) ? DOWN : MockReply.chat(request, "OK"));
        configure("max_concurrency: 1000", "max_concurrency: 1000, outage_timeout: 1h");

        assertThat(paid.cli.run("run cases.jsonl").expect(3).out()).contains("40 errors (provider, unavailable)");
    }

    private static boolean isQuestion(String prompt) {
        return prompt.contains("is the number");
    }

    private void configure(String before, String after) throws IOException {
        Path file = paid.cli.folder.resolve("shakedown.yaml");
        Files.writeString(file, Files.readString(file).replace(before, after));
    }
}
