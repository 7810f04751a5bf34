package dev.shakedown.runtime.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each load here is finite, so a cap that failed would fail the test and not the machine. */
@Timeout(120)
class CommandLimitsTest {
    private static final CommandLimits SMALL =
            new CommandLimits(64L * CommandLimits.MIB, 20, 8L * CommandLimits.MIB, CommandLimits.MIB);
    private static final Duration AMPLE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox() {
        sandbox = new Sandbox(SandboxTest.host(folder), false, SMALL, 1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "output @ head -c 50M /dev/zero",
                "output @ head -c 50M /dev/zero >&2; sleep 90",
                "disk @ head -c 50M /dev/zero > big",
                "disk @ for f in a /tmp/b /dev/shm/c; do head -c 3M /dev/zero > $f; done; sleep 90",
                "disk @ mkdir d; for f in a b c; do head -c 3M /dev/zero > d/$f; done; chmod 000 d",
                "disk @ exec 3> a 4> b; rm a b; head -c 5M /dev/zero >&3; head -c 5M /dev/zero >&4; sleep 90",
                "disk @ seq 3000 | xargs touch",
                "memory @ for i in 1 2 3; do { head -c 30M /dev/zero; sleep 90; } | tail -c 30M & done; wait",
                "processes @ for i in $(seq 60); do sleep 90 & done; wait",
                "processes @ sh -c 'for i in $(seq 60); do sleep 90 & done; wait'",
            })
    void passingACapIsTheModelsFault(String cap, String script) {
        assertThatThrownBy(() -> run(script, AMPLE))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.RESOURCE_LIMIT))
                .hasMessageContaining(cap);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noChildOutlivesItsCommand(boolean unsafe) throws Exception {
        sandbox = new Sandbox(SandboxTest.host(folder), unsafe);
        String seconds = uniqueSeconds();

        assertThatThrownBy(() ->
                        run("trap '' TERM; setsid sleep " + seconds + " & sleep " + seconds, Duration.ofSeconds(1)))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.TIMEOUT));
        assertThat(run("sleep " + seconds + " & echo done", AMPLE)).isEqualTo("done\n");

        assertThat(sleepers(seconds)).isZero();
    }

    @Test
    void aSleeperHoldsNoOneUpAndEndsWhenInterrupted() throws Exception {
        String seconds = uniqueSeconds();
        String fifteen = "for i in $(seq 15); do sleep " + seconds + " & done; ";
        try (ExecutorService trials = Executors.newVirtualThreadPerTaskExecutor()) {
            // Together they have more processes than the kernel allows one of them, and there is one processor permit.
            List<java.util.concurrent.Future<String>> sleeping = IntStream.range(0, 3)
                    .mapToObj(unused -> trials.submit(() -> run(fifteen + "wait", Duration.ofMinutes(5))))
                    .toList();
            while (sleepers(seconds) < 45) {
                assertThat(sleeping).noneMatch(java.util.concurrent.Future::isDone);
                Thread.sleep(50);
            }

            assertThat(run("echo $(echo through)", AMPLE)).isEqualTo("through\n");

            trials.shutdownNow();
        }
        assertThat(sleepers(seconds)).isZero();
        assertThat(sandbox.pools()).allMatch(pool -> pool.load().used() == 0);
    }

    private static String uniqueSeconds() {
        return "200." + ThreadLocalRandom.current().nextInt(1_000_000_000);
    }

    private static long sleepers(String seconds) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith("sleep " + seconds))
                .count();
    }

    private String run(String script, Duration timeLimit) throws InterruptedException {
        try (ScratchFolder scratch =
                sandbox.open(new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of())))) {
            return scratch.runScript(scratch.folder("work"), script, "", timeLimit)
                    .stdout();
        }
    }
}
