package dev.shakedown.engine.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineCheckTest {
    @TempDir
    Path folder;

    /** A real shell. The scripts are this test's own, so they need no sandbox. */
    private final class Shell implements MachineSession {
        Duration timeLimit = Duration.ZERO;

        @Override
        public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
            this.timeLimit = timeLimit;
            try {
                Process process = new ProcessBuilder("sh", "-c", script)
                        .directory(folder.toFile())
                        .redirectInput(Files.writeString(folder.resolve(".input"), input)
                                .toFile())
                        .start();
                String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
                String stderr = new String(process.getErrorStream().readAllBytes(), UTF_8);
                return new Output(process.waitFor(), stdout, stderr);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Optional<byte[]> read(String path) {
            try {
                return Optional.of(Files.readAllBytes(folder.resolve(path)));
            } catch (IOException e) {
                return Optional.empty();
            }
        }

        @Override
        public Map<String, Object> observe() {
            return Map.of();
        }
    }

    private final Shell shell = new Shell();

    private CheckVerdict verdict(String yaml) throws InterruptedException {
        Check check = TestingChecks.read(yaml);
        assertThat(check.live()).isTrue();
        return check.check(new Evidence("the answer", Map.of(), TestingChecks.VARIABLES, shell, null));
    }

    @Test
    void aFileIsLookedForAndMatched() throws Exception {
        Files.writeString(folder.resolve("web.1.conf"), "port 80\n");
        assertThat(verdict("{file: '{{app}}.conf', contains: port 80}"))
                .matches(verdict -> verdict.passed() && verdict.detail().matches(".*conf is \".*port 80.*"));
        assertThat(verdict("{file: other, exists: false}")).isEqualTo(CheckVerdict.pass("other does not exist"));
        assertThat(verdict("file: other").detail()).startsWith("other does not exist");
        assertThat(verdict("{file: web.1.conf, exists: false}").passed()).isFalse();
        assertThat(verdict("{file: web.1.conf, contains: '{{port}}'}"))
                .isEqualTo(CheckVerdict.fail("web.1.conf does not contain \"8080\"; it is \"port 80\\n\""));
    }

    @Test
    void aCommandGetsTheAnswerAndTheVariablesAsText() throws InterruptedException {
        assertThat(verdict("""
                command: echo "$(cat), {{app}}, $VAR_motto"
                equals: the answer, web.1, it's $(echo no)
                timeout: 5s
                """).passed()).isTrue();
        assertThat(shell.timeLimit).hasSeconds(5);
    }

    @Test
    void aCommandIsJudgedByItsExitCodeAndOutput() throws InterruptedException {
        assertThat(verdict("{command: exit 3, exit_code: 3}").passed()).isTrue();
        assertThat(verdict("command: echo oops >&2; exit 3"))
                .isEqualTo(CheckVerdict.fail("the command exited with 3, not 0; it printed \"oops\""));
        assertThat(verdict("{command: echo 2, number: 3}").passed()).isFalse();
    }

    @Test
    void aScriptReportsNamedResultsAndAScore() throws InterruptedException {
        CheckVerdict verdict = verdict("""
                script: |
                  echo PASSWORD is no result; printf 'PASS {{app}} answers\\r\\n'
                  echo 'FAIL: the log is kept: it is empty'; echo SCORE .5
                """);
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.score()).isEqualTo(0.5);
        assertThat(verdict.detail()).isEqualTo("1 of 2 results passed; failed: the log is kept (it is empty)");
        assertThat(new TrialOutcome.Finding("state", true, verdict).flattened().subList(1, 3))
                .containsExactly(
                        new TrialOutcome.Finding("state / web.1 answers", true, CheckVerdict.pass("")),
                        new TrialOutcome.Finding("state / the log is kept", true, CheckVerdict.fail("it is empty")));
        assertThat(verdict("script: echo PASS a; echo SCORE 0.2").passed()).isTrue();
        assertThat(verdict("script: echo SCORE 1").passed()).isTrue();
        assertThat(verdict("script: echo SCORE 0.9").passed()).isFalse();
    }

    @Test
    void aRepeatedLineCannotRaiseAScriptsGrade() throws InterruptedException {
        CheckVerdict verdict = verdict("script: printf '%s\\n' 'PASS a' 'FAIL a' 'PASS a' 'SCORE 0' 'SCORE 1'");
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.score()).isZero();
    }

    @Test
    void aScriptThatCrashesIsTheTasksError() throws InterruptedException {
        for (String script : List.of("echo FAIL a; exit 1", "if then", "echo done", "echo SCORE 7", "echo SCORE NaN")) {
            assertThat(catchThrowableOfType(TrialFault.class, () -> verdict("script: " + script))
                            .failure()
                            .cause())
                    .as(script)
                    .isEqualTo(FailureCause.BROKEN_CHECK);
        }
        assertThat(verdict("script: echo PASS a; kill -9 $$").passed()).isFalse();
    }

    @Test
    void hiddenFilesAreAskedForOnlyWhereTheyAre() {
        assertThatThrownBy(() -> verdict("command: cat $HIDDEN/a")).hasMessageContaining("has no $HIDDEN");
        assertThatThrownBy(() -> verdict("{script: sh $HIDDEN/a, inside: true}"))
                .hasMessageContaining("within the model's reach");
    }

    @Test
    void withoutAMachineTheCheckIsBroken() {
        assertThatThrownBy(() -> TestingChecks.onAnswer(TestingChecks.read("file: a"), ""))
                .isInstanceOf(TrialFault.class);
    }
}
