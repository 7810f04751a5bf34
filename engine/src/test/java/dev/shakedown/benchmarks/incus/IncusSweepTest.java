package dev.shakedown.benchmarks.incus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real command line on the real daemon. */
@Timeout(900)
class IncusSweepTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        Path daemon = TestingIncus.require();
        cli = new TestingCli(folder);
        cli.environment.put("INCUS_DIR", daemon.toString());
    }

    @Test
    void gradesWhatTheModelLeftInTheInstanceThatACheckNames() throws IOException {
        cli.write("ops/task.yaml", """
                prompt: Write {{token}} to /root/note on db.
                variables: {token: secret}
                environment: {type: incus, instances: {web: {running: false}, db: {}}}
                checks:
                  - {instance: db, file: root/note, contains: "{{token}}"}
                  - {instance: db, command: test -s /root/note}
                  - expect: instances == before && instances.db.limits.memory_mib == 512
                """);
        cli.write("ops/solution/replies.yaml", """
                - calls: [{tool: shell, arguments: {instance: db, command: "echo {{token}} >note"}}]
                - Done.
                """);
        cli.run("run ops --models oracle noop --repeats 1").expect(0);
        assertThat(cli.model("oracle").path("passed").asInt()).isOne();
        assertThat(cli.model("noop").path("failed").asInt()).isOne();
        assertThat(cli.report().toString()).containsPattern("image shakedown-debian\":\"[0-9a-f]{64}");

        cli.write("typo/task.yaml", "{prompt: x, environment: incus, checks: [{instance: db, command: 'true'}]}");
        assertThat(cli.run("run typo --models noop").expect(2).err()).contains("no instance 'db'");
    }

    @Test
    void nothingIsLeftAfterAKilledSweep() throws Exception {
        List<String> atFirst = TestingIncus.contents();
        Process sweep = startEndlessSweep(atFirst);
        sweep.destroyForcibly().waitFor();
        assertThat(TestingIncus.contents()).isNotEqualTo(atFirst);
        Eventually.holds(() -> cli.run("clean").expect(0).out().contains("Removed"));
        assertThat(TestingIncus.contents()).isEqualTo(atFirst);
    }

    @Test
    void nothingIsLeftAfterCtrlC() throws Exception {
        List<String> atFirst = TestingIncus.contents();
        Process sweep = startEndlessSweep(atFirst);
        // SIGTERM, which is handled alike. A process started in the background may be deaf to SIGINT.
        sweep.destroy();
        assertThat(sweep.waitFor()).as(cli.log()).isEqualTo(130);
        assertThat(TestingIncus.contents()).isEqualTo(atFirst);
    }

    @Test
    void importsAnImageOnce() throws Exception {
        cli.write(
                "metadata.yaml",
                "{architecture: x86_64, creation_date: 1, properties: {id: " + UUID.randomUUID() + "}}");
        cli.write("rootfs/hello", "hello");
        assertThat(new ProcessBuilder("tar", "cf", "tiny.tar", "metadata.yaml", "rootfs")
                        .directory(cli.folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        String fingerprint = Hashes.hex(Files.readAllBytes(cli.folder.resolve("tiny.tar")));
        assertThat(cli.run("image --alias tiny tiny.tar").expect(0).out())
                .contains("tiny is " + fingerprint + " (imported)");
        assertThat(cli.run("image --alias tiny tiny.tar").expect(0).out()).contains("(was there)");
        assertThat(cli.run("image --alias tiny metadata.yaml").expect(2).err()).contains("could not be imported");
        assertThat(cli.run("image --alias tiny nope.tar").expect(2).err()).contains("there is no file");
    }

    /** Returns once both of its trials have an instance. */
    private Process startEndlessSweep(List<String> atFirst) throws Exception {
        cli.write(
                "slow/task.yaml",
                "{prompt: Wait., environment: {type: incus, network: true, setup: sleep 550}, checks: [{command: 'true'}]}");
        Process sweep = cli.start("run slow --models noop --repeats 2");
        try {
            Eventually.holds(() -> {
                assertThat(sweep.isAlive()).as(cli.log()).isTrue();
                return TestingIncus.contents().stream()
                                .filter(name -> name.contains("/instances/") && !atFirst.contains(name))
                                .count()
                        == 2;
            });
            return sweep;
        } catch (Exception | AssertionError e) {
            sweep.destroyForcibly();
            throw e;
        }
    }
}
