package dev.shakedown.engine.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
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
        return check.check(new Evidence("the answer", Map.of(), TestingChecks.VARIABLES, shell));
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
    void withoutAMachineTheCheckIsBroken() {
        assertThatThrownBy(() -> TestingChecks.onAnswer(TestingChecks.read("file: a"), ""))
                .isInstanceOf(TrialFault.class);
    }
}
