package dev.shakedown.runtime.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.shell.SandboxEnvironment;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What happens on machines where bubblewrap is missing or held back. */
class SandboxAdviceTest {
    @TempDir
    Path folder;

    @Test
    void refusesWithoutBubblewrapUnlessToldOtherwise() {
        HostMachine bare = new HostMachine(Map.of("SHAKEDOWN_TOOLS", "none"), folder);
        InputNode options =
                YamlReader.parse("task.yaml", "sandbox", new InputProblems()).orElseThrow();

        assertThatThrownBy(SandboxEnvironment.read(options, new Sandbox(bare, false))::prepare)
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("not installed", "--unsafe-no-sandbox");
        assertThat(new Sandbox(bare, true).problem()).isEmpty();
    }

    @Test
    void passesOnWhatBubblewrapSaid() throws Exception {
        assertThat(withBubblewrap("echo 'bwrap: no namespaces here' >&2; exit 1")
                        .problem()
                        .orElseThrow())
                .contains("bwrap: no namespaces here");
    }

    @ParameterizedTest
    @CsvSource({"*--proc*, false, true", "*--hostname*, true, false", "*--proc*|*--hostname*, false, false"})
    void doesWithoutOnlyWhatAContainerForbids(String forbidden, boolean proc, boolean named) throws Exception {
        Path real = SandboxTest.host(folder).program("bwrap").orElseThrow();
        Sandbox sandbox = withBubblewrap("case \"$*\" in " + forbidden + ") exit 1;; esac; exec '" + real + "' \"$@\"");

        MachineSession.Output output = sandbox.probe(new SandboxCommand(
                List.of("sh", "-c", "ls /; uname -n"), Map.of(), List.of(), null, "", Duration.ofMinutes(1)));

        List<String> lines = output.stdout().lines().toList();
        assertThat(lines).contains("usr");
        assertThat(lines.contains("proc")).isEqualTo(proc);
        assertThat(lines.getLast().equals("sandbox")).isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource({
        "proc/sys/kernel/apparmor_restrict_unprivileged_userns, 1, profile bwrap \"/usr/bin/bwrap\"",
        "proc/sys/kernel/unprivileged_userns_clone, 0, unprivileged_userns_clone=1",
        "proc/sys/user/max_user_namespaces, 0, max_user_namespaces=",
        ".dockerenv, '', seccomp=unconfined",
    })
    void namesTheFix(String file, String content, String fix) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), content + "\n");

        assertThat(SandboxAdvice.forFailure(folder, Path.of("/usr/bin/bwrap"), false))
                .contains(fix);
    }

    private Sandbox withBubblewrap(String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("bwrap"), "#!/bin/sh\n" + script),
                PosixFilePermissions.fromString("rwx------"));
        return new Sandbox(new HostMachine(Map.of("PATH", folder.toString(), "SHAKEDOWN_HOME", "home"), folder), false);
    }
}
