package dev.shakedown.benchmarks.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.runtime.bubblewrap.CommandLimits;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxTest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The environment's set-up, and its tool. */
class SandboxEnvironmentTest {
    @TempDir
    Path folder;

    private TestingTrial trial;
    private boolean lastingShell = true;

    @Test
    void outputComesInOrderWithTheExitCode() throws InterruptedException {
        try (MachineSession shell = open(Map.of())) {
            assertThat(run(shell, "echo one; echo two >&2; printf three | tee kept; cd /tmp; exit 4"))
                    .isEqualTo("one\ntwo\nthree\n[exit code 4]");
            assertThat(run(shell, "pwd; cat - /work/kept")).isEqualTo("/tmp\nthree\n[exit code 0]");
            assertThat(run(shell, "echo 'open")).contains("line 1", "[exit code 2]");
            assertThatThrownBy(() -> shell.call("shell", Map.of("command", List.of("ls"))))
                    .isInstanceOf(ToolError.class)
                    .hasMessageContaining("'command' must be a string");
        }
    }

    @Test
    void checksOfASweepFromBeforeTheCheckerStillSeeTheModelsHome() throws InterruptedException {
        for (boolean today : List.of(true, false)) {
            lastingShell = today;
            try (MachineSession shell = open(Map.of())) {
                run(shell, "echo mine >~/.settings");
                assertThat(shell.runCheck("cat ~/.settings", "", Duration.ofMinutes(1))
                                .stdout())
                        .isEqualTo(today ? "" : "mine\n");
            }
        }
    }

    @Test
    void outputThatGoesThroughAFilterIsKept() throws InterruptedException {
        try (MachineSession shell = open(Map.of())) {
            for (int repeat = 0; repeat < 10; repeat++) {
                assertThat(run(shell, "exec > >(tee log.txt) 2>&1; echo backup-finished; exit 3"))
                        .isEqualTo("backup-finished\n[exit code 3]");
            }
            assertThat(run(shell, "cat log.txt")).startsWith("backup-finished");
            assertThat(run(shell, "bash -c 'exec > >(sort | tee log.txt); echo b; echo a'; sleep 600 &"))
                    .isEqualTo("a\nb\n[exit code 0]");
        }
    }

    @Test
    void anEndlessCommandIsStoppedAndTheModelIsTold() throws InterruptedException {
        try (MachineSession shell = open(Map.of("command_timeout", "2s"))) {
            assertThatThrownBy(() -> run(shell, "echo waiting-for-lock; sleep 600"))
                    .isInstanceOf(ToolError.class)
                    .hasMessageEndingWith("ran for more than 2s; it printed:\nwaiting-for-lock");
        }
    }

    @Test
    void aFloodOfOutputIsSurvivedButAFullDiskIsNot() throws InterruptedException {
        try (MachineSession shell = open(Map.of())) {
            assertThatThrownBy(() -> run(shell, "head -c 9000000 /dev/zero"))
                    .isInstanceOf(ToolError.class)
                    .hasMessageContaining("8 MiB of output");
            assertThatThrownBy(() -> run(shell, "for n in 1 2 3; do head -c 1000000 /dev/zero >$n; done"))
                    .isInstanceOf(TrialFault.class)
                    .hasMessageContaining("2 MiB of disk");
        }
    }

    @Test
    void setUpLeavesOnlyItsFilesAndTheyAreDatedAlike() throws InterruptedException {
        try (MachineSession shell = open(Map.of(
                "setup", "echo {{word}} \"$VAR_word\" >made; touch -d 2020-02-02 old; echo hidden >/tmp/note"))) {
            assertThat(run(
                            shell,
                            "cat made; date -r made +%F; date -r old +%F; ls /tmp; echo \"[$VAR_word]\"; ls /run"))
                    .isEqualTo("otter otter\n2025-01-01\n2020-02-02\n[]\n[exit code 0]");
        }
    }

    @Test
    void whatSetUpAndTheModelLeaveRunningIsThereForTheChecks() throws InterruptedException {
        String writer = "(while echo alive; do sleep 0.05; touch $name; done) & echo $! >$name.pid";
        try (MachineSession shell = open(Map.of("setup", "name=first; " + writer))) {
            run(shell, "name=second; " + writer);
            assertThat(run(shell, "cat /proc/$(cat first.pid)/{environ,root/run/script}"))
                    .contains("Permission denied")
                    .doesNotContain("otter");
            assertThat(shell.run(
                                    "rm -f first second; until [ -e first -a -e second ]; do sleep 0.05; done; echo \"[$name]\"",
                                    "",
                                    Duration.ofMinutes(1))
                            .stdout())
                    .isEqualTo("[]\n");
        }
    }

    @Test
    void artifactsAreKeptAndWhatIsNotIsNamed() throws InterruptedException {
        try (MachineSession shell = open(Map.of("artifacts", List.of("{{word}}.txt", "/tmp/logs", "missing")))) {
            run(shell, "echo one >otter.txt; mkdir /tmp/logs; echo two >/tmp/logs/a; printf '\\0' >/tmp/logs/b");
            shell.observe();
        }
        assertThat(trial.attachments)
                .isEqualTo(Map.of(
                        "artifacts/otter.txt",
                        "one\n",
                        "artifacts/tmp/logs/a",
                        "two\n",
                        "artifacts-not-kept.txt",
                        "/tmp/logs/b: it is not text\nmissing: no regular file is there"));
    }

    @Test
    void aSweepThatBeganWithANewShellForEachCallKeepsThat() throws InterruptedException {
        lastingShell = false;
        try (MachineSession shell = open(Map.of("setup", "mkdir in", "command_timeout", "2s"))) {
            assertThat(shell.tools().getFirst().description())
                    .endsWith("the current folder and background processes do not. A call is stopped after 2s.");
            run(shell, "cd in; kept=1; touch file");
            assertThat(run(shell, "echo $PWD $kept in/*")).isEqualTo("/work in/file\n[exit code 0]");
            assertThatThrownBy(() -> run(shell, "sleep 600")).hasMessageEndingWith("still running after 2 s");
            assertThat(shell.read("in/file")).isPresent();
        }
    }

    @ParameterizedTest
    @CsvSource({"'echo oops; false; true', exited with 1: oops", "head -c 9000000 /dev/zero, MiB of output"})
    void aSetUpThatFailsIsTheTasksFault(String setup, String reason) {
        assertThatThrownBy(() -> open(Map.of("setup", setup)))
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.BROKEN_FIXTURE));
        assertThat(trial.leases).isEmpty();
    }

    @Test
    void aMissingProgramSkipsTheTask() {
        assertThat(environment(Map.of("programs", List.of("sh", "cat"))).skipReason())
                .isEmpty();
        assertThat(environment(Map.of("programs", List.of("sh", "no-such-program")))
                        .skipReason()
                        .orElseThrow())
                .contains("needs no-such-program,");
    }

    private SandboxEnvironment environment(Map<String, Object> options) {
        CommandLimits small = new CommandLimits(
                CommandLimits.DEFAULT.memory(),
                CommandLimits.DEFAULT.processes(),
                2L * CommandLimits.MIB,
                CommandLimits.MIB);
        return SandboxEnvironment.read(
                InputNode.of("task.yaml", options, new InputProblems()),
                new Sandbox(SandboxTest.host(folder), false, small, 2));
    }

    private MachineSession open(Map<String, Object> options) throws InterruptedException {
        SandboxEnvironment environment = environment(options);
        trial = new TestingTrial(TestingTrial.newTask(environment, new AnswerSolver(), Map.of()));
        trial.lastingShell = lastingShell;
        trial.variables.put("word", "otter");
        return environment.open(trial);
    }

    private static String run(MachineSession shell, String command) throws InterruptedException {
        return shell.call("shell", Map.of("command", command));
    }
}
