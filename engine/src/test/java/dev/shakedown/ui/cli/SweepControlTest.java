package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.ui.web.ApiClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What pausing, forcing a cancel and restarting the service do to a sweep's calls. */
@Timeout(180)
class SweepControlTest {
    private static final String START = "{'suites': ['cases'], 'models': ['small']}";

    private final Semaphore replies = new Semaphore(0);
    private PaidModelCli paid;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        paid.questions(4);
        Path file = folder.resolve("shakedown.yaml");
        Files.writeString(file, Files.readString(file).replace("max_concurrency: 1000", "max_concurrency: 2"));
        answerWhenAllowed();
    }

    @AfterEach
    void close() {
        paid.close();
    }

    @Test
    void trialsThatHaveStartedSendNothingWhilePaused() throws Exception {
        try (TestingService service = serve()) {
            ApiClient api = service.api;
            api.post("/sweeps", START).expect(201);
            paid.provider.awaitRequests(2);
            api.post("/sweeps/latest/pause", null).expect(200);
            replies.release(4);
            api.await(
                    "/sweeps/latest",
                    json -> json.at("/counts/passed").asInt() >= 2
                            && json.at("/activity/waiting").isEmpty());
            assertThat(paid.requests()).isEqualTo(2);

            api.post("/sweeps/latest/resume", null).expect(200);
            api.awaitStatus("latest", "finished");
            assertThat(paid.requests()).isEqualTo(4);
        }
    }

    @Test
    void aForcedCancelDropsCallsThatHang() throws Exception {
        paid.provider.script(request -> MockReply.never());
        try (TestingService service = serve()) {
            ApiClient api = service.api;
            api.post("/sweeps", START).expect(201);
            paid.provider.awaitRequests(2);
            api.post("/sweeps/latest/cancel", null).expect(200);
            api.post("/sweeps/latest/cancel", "{'force': true}").expect(200);
            api.awaitStatus("latest", "cancelled");
            assertThat(paid.cli.model("small").at("/calls/lost").asInt()).isEqualTo(2);

            paid.provider.script(PaidModelCli::right);
            api.post("/sweeps/latest/resume", null).expect(200);
            api.awaitStatus("latest", "finished");
        }
    }

    @Test
    void theNextServiceGoesOnRetryingErrors() throws Exception {
        paid.provider.script(request -> MockReply.error(400, "odd", "Not now"));
        paid.cli.run("run cases.jsonl").expect(3);
        answerWhenAllowed();
        try (TestingService service = serve()) {
            service.api
                    .post("/sweeps/latest/resume", "{'retry_errors': true, 'concurrency': 1}")
                    .expect(200);
            paid.provider.awaitRequests(5);
            service.api.post("/sweeps/latest/pause", null).expect(200);
        }
        try (TestingService service = serve()) {
            service.api.post("/sweeps/latest/resume", null).expect(200);
            service.api.awaitStatus("latest", "finished");
        }
    }

    private void answerWhenAllowed() {
        paid.provider.script(request -> {
            replies.acquire();
            return PaidModelCli.right(request);
        });
    }

    private TestingService serve() throws Exception {
        return new TestingService(paid.cli, "serve cases.jsonl").beforeClosing(() -> replies.release(100));
    }
}
