package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sweeps in processes of their own, which are signalled and killed. */
@Timeout(600)
class CrashTest {
    private final CountDownLatch release = new CountDownLatch(1);
    private final List<Process> processes = new ArrayList<>();
    private PaidModelCli paid;
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.questions(100);
        AtomicInteger answered = new AtomicInteger();
        paid.provider.script(request -> {
            if (answered.incrementAndGet() > 40) {
                release.await();
            }
            return PaidModelCli.right(request);
        });
    }

    @AfterEach
    void tearDown() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
        paid.close();
    }

    private Process start(String line) throws IOException {
        processes.add(cli.start(line));
        return processes.getLast();
    }

    /** Returns when 40 trials have results, and 10 more wait for their replies. */
    private Process startAndStall() throws Exception {
        Process process = start("run cases.jsonl --concurrency 10");
        paid.provider.awaitRequests(50);
        return process;
    }

    private void assertOneResultForEachTrial() {
        assertThat(cli.trials())
                .hasSize(100)
                .allMatch(trial -> trial.path("status").asString().equals("passed"))
                .extracting(trial -> trial.path("task").asString())
                .doesNotHaveDuplicates();
    }

    @Test
    void afterTwoKillsNoFinishedTrialRunsAgainAndEveryCallIsInTheLedger() throws Exception {
        Process first = startAndStall();
        assertThat(cli.report().at("/sweep/status").asString()).isEqualTo("running");
        for (String command : List.of("resume", "regrade", "delete")) {
            assertThat(cli.run(command + " latest").expect(2).err())
                    .contains("already running, in process " + first.pid());
        }
        first.destroyForcibly().waitFor();
        Eventually.holds(() -> cli.report().at("/sweep/status").asString().equals("interrupted"));

        Process second = start("resume latest");
        paid.provider.awaitRequests(60);
        second.destroyForcibly().waitFor();
        Eventually.holds(() -> cli.report().at("/sweep/status").asString().equals("interrupted"));

        release.countDown();
        cli.run("resume latest").expect(0);
        assertOneResultForEachTrial();
        assertThat(paid.requests()).isEqualTo(120);
        assertThat(cli.model("small").path("calls").toString())
                .isEqualTo("{\"sent\":120,\"refused\":0,\"lost\":20,\"reused\":0}");
        assertThat(cli.model("small").path("cost_usd").asDouble()).isGreaterThanOrEqualTo(120 * 0.00014);
    }

    @Test
    void theFirstSignalWaitsForCallsThatWereSent() throws Exception {
        Process process = startAndStall();
        process.destroy();
        Eventually.holds(() -> cli.log().contains("waiting for the calls that were sent"));
        release.countDown();
        assertThat(process.waitFor()).as(cli.log()).isEqualTo(130);
        assertThat(cli.trials()).hasSize(50);
        cli.run("resume latest").expect(0);
        assertOneResultForEachTrial();
        assertThat(paid.requests()).isEqualTo(100);
    }

    @Test
    void theSecondSignalExits() throws Exception {
        Process process = startAndStall();
        process.destroy();
        Eventually.holds(() -> cli.log().contains("Ctrl-C again"));
        process.destroy();
        assertThat(process.waitFor()).isEqualTo(130);
        assertThat(cli.trials()).hasSize(40);
    }

    @Test
    void nothingIsLostWhenPostgresDies() throws Exception {
        cli.environment.remove("SHAKEDOWN_DATABASE_URL");
        Process process = startAndStall();
        Path pidFile;
        try (Stream<Path> files = Files.walk(cli.folder.resolve("home"), 3)) {
            pidFile = files.filter(file -> file.endsWith("postmaster.pid"))
                    .findFirst()
                    .orElseThrow();
        }
        ProcessHandle postgres = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(pidFile).getFirst()))
                .orElseThrow();
        List<ProcessHandle> backends = postgres.children().toList();
        postgres.destroyForcibly();
        backends.forEach(ProcessHandle::destroyForcibly);
        release.countDown();
        assertThat(process.waitFor()).as(cli.log()).isZero();
        assertOneResultForEachTrial();
        assertThat(paid.requests()).isEqualTo(100);
    }

    @Test
    void aTrialKilledInItsSecondTurnReplaysTheFirstAndLeavesNoFolder() throws Exception {
        HostMachine host = new HostMachine(cli.environment, cli.folder);
        assumeTrue(
                host.program("tofu").or(() -> host.program("terraform")).isPresent(),
                "neither tofu nor terraform is installed");
        Path scratch = Files.createDirectory(cli.folder.resolve("scratch"));
        cli.environment.put("TMPDIR", scratch.toString());
        cli.write(
                "mine/one/task.yaml",
                "{prompt: Output n = 1., environment: terraform, checks: [{name: n, expect: outputs.n == 1}]}");
        paid.provider.script(request -> {
            boolean first = request.body().path("messages").findValuesAsString("role").stream()
                    .noneMatch("assistant"::equals);
            if (!first) {
                release.await();
            }
            return MockReply.chat(
                    request, "```hcl\noutput \"n\" {\n  value = " + (first ? "local.one + var.two" : "1") + "\n}\n```");
        });
        Process process = start("run mine");
        paid.provider.awaitRequests(2);
        process.destroyForcibly().waitFor();
        assertThat(scratch).isNotEmptyDirectory();
        Eventually.holds(() -> cli.report().at("/sweep/status").asString().equals("interrupted"));

        release.countDown();
        assertThat(cli.run("resume latest").expect(0).err()).contains("that a killed sweep left behind");
        assertThat(scratch).isEmptyDirectory();
        assertThat(paid.requests()).isEqualTo(3);
        assertThat(paid.provider.requests().get(2).body())
                .isEqualTo(paid.provider.requests().get(1).body());
        assertThat(cli.trials().getFirst().toString())
                .contains("\"status\":\"passed\"", "\"turns\":2,\"first_try\":false,\"stage\":\"apply\"");
    }
}
