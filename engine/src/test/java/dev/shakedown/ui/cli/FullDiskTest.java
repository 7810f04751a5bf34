package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sweeps whose disk is filled to the last byte while they run. */
@Timeout(900)
class FullDiskTest {
    private PaidModelCli paid;
    private TestingCli cli;
    private SmallDisk disk;
    private Process process;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        disk = new SmallDisk(folder.resolve("small"));
    }

    @AfterEach
    void tearDown() throws Exception {
        if (process != null) {
            process.destroyForcibly().waitFor();
        }
        paid.close();
        if (disk != null) {
            disk.close();
        }
    }

    private void start(String line) throws IOException {
        process = cli.start(disk.entering(cli.folder), line);
    }

    private String expect(int exitCode) throws Exception {
        assertThat(process.waitFor()).as(cli.log()).isEqualTo(exitCode);
        return cli.log();
    }

    @Test
    void theDatabaseKeepsEveryReplyThatWasPaidFor() throws Exception {
        cli.environment.remove("SHAKEDOWN_DATABASE_URL");
        cli.environment.put("SHAKEDOWN_HOME", cli.folder.resolve("small").toString());
        paid.questions(30);
        CountDownLatch full = new CountDownLatch(1);
        AtomicInteger asked = new AtomicInteger();
        paid.provider.script(request -> {
            if (asked.incrementAndGet() > 10) {
                full.await();
            }
            // Too much for the pages that Postgres already has, even when compressed.
            byte[] noise = new byte[20_000];
            new Random(PaidModelCli.number(request)).nextBytes(noise);
            return MockReply.chat(
                    request, HexFormat.of().formatHex(noise) + " It is " + PaidModelCli.number(request) + ".");
        });
        start("run cases.jsonl --concurrency 10");
        Eventually.holds(() -> asked.get() == 20 || !process.isAlive());
        disk.fill();
        Eventually.holds(() -> cli.log().contains("stopping") || !process.isAlive());
        full.countDown();
        assertThat(expect(3))
                .contains("the disk of the database", "10 trials not run", "To go on: shakedown resume")
                .doesNotContain("refused", "--retry-errors");
        assertThat(Files.readString(disk.path().resolve("postgres/server.log"))).contains("could not extend file");
        assertThat(disk.path().resolve("postgres/data/postmaster.pid")).doesNotExist();

        disk.free();
        start("resume latest");
        assertThat(expect(0)).contains("10 trials to run");
        assertThat(paid.requests()).isEqualTo(30);
        assertThat(disk.path().resolve("postgres/spare")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"MiB", "inodes"})
    void aCommandThatFindsNoRoomIsNotTheModelsFailure(String lacking) throws Exception {
        cli.environment.put("TMPDIR", cli.folder.resolve("small").toString());
        cli.write("mine/one/task.yaml", """
                prompt: Write done to out.txt.
                environment: sandbox
                solver: agent
                checks: [{name: written, file: out.txt, equals: done}]
                """);
        CountDownLatch full = new CountDownLatch(1);
        paid.provider.script(request -> {
            full.await();
            return request.body().path("messages").findValuesAsString("role").contains("assistant")
                    ? MockReply.chat(request, "Done.")
                    : shell("echo done >out.txt");
        });
        start("run mine");
        Eventually.holds(() -> paid.requests() == 1 || !process.isAlive());
        if (lacking.equals("inodes")) {
            disk.fillWithEmptyFiles();
        } else {
            disk.fill();
        }
        full.countDown();
        assertThat(expect(3)).contains("the disk of the work folders", lacking + " free", "TMPDIR", "1 trial not run");
        assertThat(cli.trials()).isEmpty();
        try (Stream<Path> left = Files.list(disk.path())) {
            assertThat(left).containsExactly(disk.path().resolve("filler"));
        }

        cli.environment.put("TMPDIR", cli.folder.toString());
        cli.run("resume latest").expect(0);
        assertThat(cli.trials())
                .singleElement()
                .matches(trial -> trial.path("status").asString().equals("passed"));
        assertThat(paid.requests()).isEqualTo(2);
    }

    static MockReply shell(String command) {
        Map<String, Object> call = Map.of("name", "shell", "arguments", Json.write(Map.of("command", command)));
        Map<String, Object> message = Map.of(
                "role", "assistant", "tool_calls", List.of(Map.of("id", "call", "type", "function", "function", call)));
        return MockReply.json(
                200, Json.write(Map.of("choices", List.of(Map.of("message", message, "finish_reason", "tool_calls")))));
    }
}
