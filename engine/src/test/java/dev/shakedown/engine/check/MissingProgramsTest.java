package dev.shakedown.engine.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingProgramsTest {
    private static final List<Shell> SHELLS = List.of(new Shell("bash"), new Shell("sh"));

    /** The scripts are this test's own, so they need no sandbox. */
    private record Shell(String program) implements MachineSession {
        @Override
        public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
            try {
                ProcessBuilder builder = new ProcessBuilder(program, "-c", script);
                builder.environment().put("LC_ALL", "C");
                Process process = builder.start();
                String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
                String stderr = new String(process.getErrorStream().readAllBytes(), UTF_8);
                return new Output(process.waitFor(), stdout, stderr);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public boolean hasFixedPrograms() {
            return true;
        }

        @Override
        public Optional<byte[]> read(String path) {
            return Optional.empty();
        }

        @Override
        public Map<String, Object> observe() {
            return Map.of();
        }

        void check(String script) throws InterruptedException {
            CheckShell shell = new CheckShell(this, false);
            MissingPrograms.reject(
                    shell, script, run(MissingPrograms.preamble(shell) + script, "", Duration.ofMinutes(1)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "absent-tool .port",
                "/usr/bin/absent-tool",
                "echo a | absent-tool | sort",
                "! absent-tool",
                "/usr/local/bin/absent-tool",
                "sh -c 'echo a | absent-tool'",
                "timeout 50 bash -c \"absent-tool .port\"",
                "PYTHONPATH=. absent-tool",
                "export PATH=\"$PATH:/usr/local/bin\"; absent-tool",
                "command -v absent-tool >/dev/null 2>&1 || exit 1; absent-tool",
                "which absent-tool || { echo 'not here'; exit 2; }",
                "test \"$(absent-tool .port)\" = 22",
                "if A=1 absent-tool; then echo yes; fi",
                "timeout 50 absent-tool",
                "env A=1 absent-tool",
                "echo a | xargs -n1 absent-tool",
                "echo a | absent-tool -e . >/dev/null 2>&1"
            })
    void aProgramThatTheCheckCallsIsTheTasksToProvide(String script) {
        SHELLS.forEach(shell -> assertThatThrownBy(() -> shell.check(script))
                .as(shell.program())
                .isInstanceOf(TrialFault.class)
                .hasMessageContaining("absent-tool, which the sandbox does not have"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "absent-tool .port 2>/dev/null | grep -q 22",
                "test \"$(absent-tool .port 2>/dev/null)\" = 22",
                "absent-tool -e . >/dev/null 2>&1 || exit 1",
                "if absent-tool &>/dev/null; then echo yes; else exit 1; fi",
                "port=$(absent-tool 2>&1); test \"$port\" = 22"
            })
    void bashNamesItThoughItsErrorMessageIsDiscarded(String script) {
        assertThatThrownBy(() -> new Shell("bash").check(script))
                .hasMessageContaining("absent-tool, which the sandbox does not have");
    }

    /** What is piped into {@code sh} stands for a script that the model wrote. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 'absent-tool' | sh",
                "echo 'absent-tool' | sh 2>/dev/null",
                "echo 'timeout 50 absent-tool' | sh",
                "echo 'echo sh: 1: grep: not found; exit 127' | sh | grep .",
                "echo 'absent-tool' | sh; echo absent-tool # absent-tool",
                "./absent-tool",
                "PATH=.:$PATH absent-tool",
                ". /dev/null; absent-tool",
                "if command -v absent-tool >/dev/null; then absent-tool; fi; echo 'absent-tool' | sh",
                "absent-tool 2>/dev/null || sh -c 'exit 127'",
                "absent-tool 2>/dev/null || grep -q a /dev/null"
            })
    void whatTheModelLacksOrPrintsIsItsOwn(String script) {
        SHELLS.forEach(shell ->
                assertThatCode(() -> shell.check(script)).as(shell.program()).doesNotThrowAnyException());
    }
}
