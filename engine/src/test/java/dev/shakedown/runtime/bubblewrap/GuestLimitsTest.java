package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.LastingShell;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.Eventually;
import dev.shakedown.testing.TestingTrial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sandbox's guards, while processes run between commands. Each load here is finite. */
class GuestLimitsTest {
    private static final CommandLimits SMALL =
            new CommandLimits(64L * CommandLimits.MIB, 20, 8L * CommandLimits.MIB, CommandLimits.MIB);
    private static final Duration AMPLE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private final TestingTrial trial =
            new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of()));
    private final String sleep = "sleep 200." + ThreadLocalRandom.current().nextInt(1_000_000_000);
    private Sandbox sandbox;
    private SandboxGuest guest;
    private LastingShell shell;

    @BeforeEach
    void start() throws InterruptedException {
        start(false);
    }

    private void start(boolean unsafe) throws InterruptedException {
        sandbox = new Sandbox(SandboxTest.host(folder), unsafe, SMALL, 1);
        guest = sandbox.start(trial, ProgramFiles.NONE);
        shell = guest.openShell(CommandContext.DEFAULT);
    }

    @AfterEach
    void leavesNothing() {
        guest.close();
        assertThat(trial.leases).isEmpty();
        assertThat(sandbox.pools()).allMatch(pool -> pool.load().used() == 0);
    }

    @Test
    void theShellHasNoPrivilegeAndNothingOfTheHosts() throws Exception {
        assertThat(run("id -u")).isNotEqualTo("0\n");
        assertThat(run("grep ^Cap /proc/self/status").lines())
                .hasSize(5)
                .allMatch(line -> line.endsWith("0000000000000000"));
        assertThat(run("env; cat /proc/*/environ"))
                .contains("HOME=/tmp")
                .doesNotContain("the-key", System.getenv("PATH"));
        assertThat(run("unshare -U true; fallocate -l 1M big")).contains("not permitted", "not supported");
        assertThat(run("touch /x /usr/bin/x /dev/x /etc/x").lines()).hasSize(4);
        assertThat(run("ls -d /usr/local /home /root " + folder).lines())
                .hasSize(4)
                .allMatch(line -> line.contains("No such file"));
        assertThat(run("grep -c : /proc/net/dev; ls -l /proc/*/fd/ 2>&1 | grep -cE 'user:|pid:|bpf'"))
                .isEqualTo("1\n0\n");
        run("kill -9 1; kill -9 -1");
        assertThat(run("echo going on >/dev/stderr")).isEqualTo("going on\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "disk @ exec 3> a 4> b; rm a b; head -c 5M /dev/zero >&3; head -c 5M /dev/zero >&4; sleep 90",
                "memory @ for i in 1 2 3; do { head -c 30M /dev/zero; sleep 90; } | tail -c 30M & done; wait",
                "processes @ for i in $(seq 25); do (setsid sleep 90 &); done"
            })
    void aCapHoldsBetweenCommandsAndTheModelIsTold(String cap, String load) throws Exception {
        run("kept=yes; " + sleep + " & (until [ -e go ]; do sleep 0.05; done; " + load + ") &");
        Eventually.holds(() -> sleepers() == 1);
        Files.createFile(guest.scratch().folder("work").path().resolve("go"));
        Eventually.holds(() -> sleepers() == 0);

        TrialFault fault = catchThrowableOfType(TrialFault.class, () -> run("touch ran"));
        assertThat(fault.failure().cause()).isEqualTo(FailureCause.RESOURCE_LIMIT);
        assertThat(fault).hasMessageContainingAll("in the background", cap);
        assertThat(fault.output()).isNotNull();
        assertThat(run("echo $kept; ls")).isEqualTo("yes\ngo\n");
    }

    @Test
    void aCommandThatPassesACapGivesItsOutputSoFar() throws Exception {
        TrialFault fault = catchThrowableOfType(
                TrialFault.class, () -> run("echo begun; for i in $(seq 25); do sleep 90 & done; wait"));
        assertThat(fault).hasMessageContaining("20 processes");
        assertThat(fault.output().stdout()).startsWith("begun\n");
        assertThat(run("echo fine")).isEqualTo("fine\n");
    }

    @Test
    void aDiskThatStaysFullEndsTheTrialEvenBehindALockedFolder() {
        TrialFault fault = catchThrowableOfType(
                TrialFault.class,
                () -> run("mkdir d; exec 3>d/a 4>d/b; chmod 0 d; head -c 5M /dev/zero | tee /dev/fd/3 >&4"));
        assertThat(fault).hasMessageContaining("8 MiB of disk");
        assertThat(fault.output()).isNull();
    }

    @Test
    void memoryIsSetAsideOnlyWhileSomethingRuns() throws Exception {
        run(sleep + " & job=$!");
        // It is measured several times meanwhile.
        guest.services(List.of()).run(List.of("sleep", "1"), CommandContext.DEFAULT, new byte[0], AMPLE);
        assertThat(sandbox.pools().getFirst().load().used()).isOne();
        run("kill $job; wait");
        Eventually.holds(() -> sandbox.pools().getFirst().load().used() == 0);
    }

    @Test
    void filesAreReadAndWrittenSafelyWhileLinksComeAndGo() throws Exception {
        Path secret =
                Files.writeString(Files.createDirectory(folder.resolve("host")).resolve("f"), "the host's");
        run("mkdir real piped; echo own >real/f; mkfifo piped/f; ln -s " + secret.getParent() + " link; "
                + "for i in $(seq 3000); do for n in real link piped; do mv -T $n d; mv -T d $n; done; done 2>&- &");
        for (int round = 0; round < 20; round++) {
            assertThat(guest.read("d/f").map(bytes -> new String(bytes, UTF_8)).orElse("own\n"))
                    .isEqualTo("own\n");
            assertThat(guest.copyOut("d").entries().values())
                    .allMatch(file -> file.text().equals("own\n"));
        }
        run("kill $!; wait; ln -s " + secret.getParent() + " out; ln -s " + secret + " file");
        assertThatThrownBy(() -> guest.copyIn("out", FileTree.ofText(Map.of("f", "new"))))
                .hasMessageContaining("cannot be written");
        guest.copyIn(".", FileTree.ofText(Map.of("file", "new")));

        assertThat(run("cat file")).isEqualTo("new");
        assertThat(secret).hasContent("the host's");
    }

    @Test
    void aFileIsReadWhateverItsModeAndName() throws Exception {
        run("mkdir d; echo hi >'d/-a\\n*'; ln 'd/-a\\n*' d/twin; ln -s d way; chmod 0 d/* d");
        assertThat(guest.read("d/-a\\n*").orElseThrow()).asString(UTF_8).isEqualTo("hi\n");
        assertThat(guest.copyOut("d").entries()).containsOnlyKeys("-a\\n*", "twin");
        for (String other : List.of("way/twin", "../etc/passwd", "/usr/bin/sh", "\0")) {
            assertThat(guest.read(other)).as(other).isEmpty();
        }
    }

    @Test
    void theContestantCannotLookIntoShieldedProcessesOrSeeServices() throws Exception {
        SandboxFolder given = guest.scratch().folder("given");
        given.write(FileTree.ofText(Map.of("answer", "otter")));
        List<SandboxMount> mounts = List.of(SandboxMount.readOnly(given.path(), "/opt/given"));
        for (Guest view : List.of(guest.shielded(mounts), guest.services(mounts))) {
            assertThat(view.run(
                                    List.of("sh", "-c", "cat /opt/given/answer; " + sleep + " &"),
                                    CommandContext.DEFAULT.with(Map.of("ANSWER", "otter")),
                                    new byte[0],
                                    AMPLE)
                            .stdout())
                    .isEqualTo("otter");
        }
        Eventually.holds(() -> sleepers() == 2);
        assertThat(run("cat /opt/given/answer /proc/*/root/opt/given/answer /proc/*/environ"))
                .doesNotContain("otter");
        assertThat(run("cat /proc/*/comm | grep -c sleep")).isEqualTo("1\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noProcessOutlivesTheGuest(boolean unsafe) throws Exception {
        guest.close();
        start(unsafe);
        run("trap '' TERM; (" + sleep + " >/dev/null 2>&1 &); " + sleep + " & mkdir in; cd in");
        run("echo text >file");
        Eventually.holds(() -> sleepers() == 2);
        assertThat(guest.read("in/file")).isPresent();
        guest.close();
        Eventually.holds(() -> sleepers() == 0);
    }

    private long sleepers() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith(sleep))
                .count();
    }

    private String run(String command) throws InterruptedException {
        return shell.run(command, AMPLE).stdout();
    }
}
