package dev.shakedown.runtime.incus;

import static dev.shakedown.benchmarks.incus.TestingIncus.assertFault;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.testing.TestingTrial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands, files and limits in one real container. */
@Timeout(600)
class InstanceGuestTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static TestingTrial trial;
    private static MachineSession machine;

    @BeforeAll
    static void open() throws InterruptedException {
        trial = TestingIncus.trial(TestingIncus.local(), """
                instances:
                  "web-{{n}}": {memory: 128MiB, processes: 80, disk: 600MiB}
                setup:
                  - echo "{{secret}} $VAR_n" >/etc/seeded
                """, Map.of("srv/app/a b.conf", "key={{secret}}\n"));
        trial.variables.putAll(Map.of("n", 7L, "secret", "tulip"));
        machine = TestingIncus.open(trial);
    }

    @AfterAll
    static void close() {
        if (machine != null) {
            machine.close();
            assertThat(trial.leases).isEmpty();
        }
    }

    @Test
    void startsWithTheTasksFilesAndSetUp() throws InterruptedException {
        assertThat(shell("hostname; pwd; cat /etc/seeded '/srv/app/a b.conf'; systemctl is-system-running"))
                .isEqualTo("web-7\n/root\ntulip 7\nkey=tulip\nrunning\n[exit code 0]");
        assertThat(machine.tools())
                .extracting(Tool::name)
                .containsExactly("list_instances", "shell", "read_file", "write_file");
        assertThatThrownBy(() -> machine.call("stop_instance", Map.of("instance", "web-7")))
                .isInstanceOf(ToolError.class)
                .hasMessageContaining("no tool");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 126, 127, 255})
    void keepsOutputAndInputWhateverTheExitCode(int code) throws InterruptedException {
        assertThat(machine.run("cat; echo err >&2; exit " + code, "grüß", MINUTE))
                .isEqualTo(new MachineSession.Output(code, "grüß", "err\n"));
    }

    @Test
    void aCommandDoesNotFindItselfOrWaitForItsBackgroundJobs() throws InterruptedException {
        assertThat(shell("sleep 86400 & pgrep -f needle-in-script")).isEqualTo("[exit code 1]");
    }

    @Test
    void theModelsShellLasts() throws InterruptedException {
        shell("pushd /srv; word=kept");
        assertThat(shell("echo $PWD $word; popd")).isEqualTo("/srv kept\n~\n[exit code 0]");
    }

    @Test
    void anEndlessCommandIsTheModelsFaultAndLeavesNoProcess() throws InterruptedException {
        assertFault(
                () -> machine.run("sleep 4242 | sleep 4242", "", Duration.ofSeconds(1)),
                FailureCause.TIMEOUT,
                "ran for more than 1");
        assertThat(shell("pgrep -f 'sleep 4242'")).isEqualTo("[exit code 1]");
    }

    @Test
    void endlessOutputIsCutOff() {
        assertFault(() -> machine.run("yes", "", MINUTE), FailureCause.RESOURCE_LIMIT, "8 MiB");
        assertThatThrownBy(() -> machine.call("read_file", Map.of("path", "/dev/zero")))
                .isInstanceOf(ToolError.class)
                .hasMessageContaining("8 MiB");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20, 1_000, 100_000})
    void filesGoThereAndBack(int repeats) throws InterruptedException {
        String path = "/tmp/new folder/it's $HOME&" + repeats;
        String content = "é\"$x\n".repeat(repeats);
        machine.call("write_file", Map.of("path", path, "content", content));
        assertThat(machine.call("read_file", Map.of("path", path))).isEqualTo(content);
        assertThat(machine.read(path.substring(1))).hasValue(content.getBytes(UTF_8));
    }

    @Test
    void checksReadOnlyRegularFiles() throws InterruptedException {
        shell("ln -s /etc/passwd /tmp/link; ln -s loop /tmp/loop; truncate -s 65M /tmp/huge");
        for (String path :
                List.of("tmp/link", "tmp", "tmp/missing", "tmp/missing/below", "tmp/loop/x", "etc/passwd/x")) {
            assertThat(machine.read(path)).as(path).isEmpty();
        }
        assertFault(() -> machine.read("tmp/huge"), FailureCause.RESOURCE_LIMIT, "64 MiB");
    }

    @Test
    void badArgumentsGoBackToTheModel() {
        Map.<Map<String, Object>, String>of(
                        Map.of(), "'command' is missing",
                        Map.of("command", List.of("ls")), "must be a string",
                        Map.of("command", "a\0b"), "NUL",
                        Map.of("command", "x".repeat(200_000)), "longer than",
                        Map.of("command", "ls", "instance", "web-7?project=default"), "no instance")
                .forEach((arguments, message) -> assertThatThrownBy(() -> machine.call("shell", arguments))
                        .isInstanceOf(ToolError.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> machine.call("read_file", Map.of("path", "/nope")))
                .isInstanceOf(ToolError.class)
                .hasMessageContaining("No such file");
    }

    @Test
    void itIsUnprivilegedWithNoNetworkAndNoSocketOfTheDaemon() throws InterruptedException {
        assertThat(
                        shell(
                                "awk '{print ($2 > 0)}' /proc/self/uid_map; ls /sys/class/net | grep ^e; ip route; ls -d /dev/incus/* /dev/lxd/* 2>/dev/null; nproc"))
                .isEqualTo("1\n1\n[exit code 0]");
    }

    @Test
    void memoryAndProcessesAreLimited() throws InterruptedException {
        assertThat(shell("python3 -c 'x = b\"x\" * (300 << 20)'; exit $?")).endsWith("[exit code 137]");
        assertThat(shell("""
                python3 -c '
                import threading
                stop = threading.Event()
                try:
                    for _ in range(200): threading.Thread(target=stop.wait).start()
                finally: stop.set()'
                """)).contains("can't start new thread");
    }

    @Test
    void commandsStillRunOnAFullDisk() throws InterruptedException {
        assertThat(shell("dd if=/dev/zero of=/root/fill bs=1M count=700"))
                .containsPattern("quota exceeded|No space left");
        assertThat(shell("echo alive; truncate -s 0 /root/fill; rm /root/fill; sync"))
                .startsWith("alive\n");
    }

    private static String shell(String command) throws InterruptedException {
        return machine.call("shell", Map.of("command", command));
    }
}
