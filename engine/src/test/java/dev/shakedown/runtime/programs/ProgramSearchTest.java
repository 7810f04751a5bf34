package dev.shakedown.runtime.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Environment;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's programs, as they then run in the sandbox. */
class ProgramSearchTest {
    private static final Duration AMPLE = Duration.ofMinutes(2);

    @TempDir
    Path home;

    private Sandbox sandbox;

    @BeforeEach
    void makeHome() throws IOException {
        String path = "%1$s/.manager/shims:%1$s/.local/bin:%1$s/env/bin:/usr/bin:/bin".formatted(home);
        sandbox = new Sandbox(new HostMachine(Map.of("PATH", path, "HOME", home.toString()), home), false);
        for (String key : List.of(
                ".ssh/id",
                ".local/bin/key",
                ".local/share/tool/token",
                "env/bin/activate",
                "env/.condarc",
                "env/etc/key")) {
            write(key, "the-key");
        }
    }

    @Test
    void aScriptComesWithItsInterpreterAndLinksButNothingBesideIt() throws Exception {
        write("apps/tool-1/run", "#!/usr/bin/env -S runner -e\necho ran");
        write("apps/tool-1/key", "the-key");
        link("apps/current", "tool-1");
        link(".local/bin/tool", "../../apps/current/run");
        write(".local/bin/runner", "#!/bin/sh\nexec \"" + home + "/apps/shell\" \"$@\"");
        Files.copy(Path.of("/bin/sh"), home.resolve("apps/shell"));
        write(".local/bin/other", "#!/bin/sh");

        assertThat(run(List.of("tool"), "tool; command -v other; grep -rl the-key " + home))
                .isEqualTo("ran\n");
        assertThat(run(List.of("tool"), "echo >$(command -v tool); touch " + home + "/x; mv " + top() + " /tmp/moved")
                        .lines())
                .hasSize(3);
        assertThat(run(List.of(), "tool")).contains("not found");
    }

    @Test
    void aVirtualEnvironmentGivesItsLibraries() throws Exception {
        Path python = Path.of("/usr/bin/python3");
        assumeTrue(Files.isExecutable(python), "python3 is not installed");
        Path environment = home.resolve(".local/share/pipx/venvs/tool");
        HostCommand.of(List.of(python.toString(), "-m", "venv", "--without-pip", environment.toString()))
                .run(AMPLE);
        String packages = HostCommand.of(
                        List.of(environment + "/bin/python", "-c", "import site; print(site.getsitepackages()[0])"))
                .run(AMPLE)
                .text()
                .strip();
        write(packages + "/greeting.py", "print('imported')");
        write(environment + "/bin/tool", "#!" + environment + "/bin/python\nimport greeting");
        write(environment + "/pip.conf", "the-key");
        link(".local/bin/tool", environment + "/bin/tool");

        assertThat(run(List.of("tool"), "tool; grep -rl the-key " + home)).isEqualTo("imported\n");
    }

    @Test
    void aCondaEnvironmentGivesItsCodeButNoSuiteThatLiesInIt() throws Exception {
        write("env/conda-meta/state", "the-key");
        write("env/lib/data", "data");
        sandbox.hide(write("env/share/suite/solution", "the-key").getParent());
        write("env/bin/tool", "#!/bin/sh\ncat \"$(dirname \"$0\")/../lib/data\"");

        assertThat(run(List.of("tool"), "tool; grep -rl the-key " + home)).isEqualTo("data");
    }

    @Test
    void aVersionManagerIsAskedAndTheUsersProgramComesFirst() throws Exception {
        write(".manager/shims/sed", "#!/bin/sh\nexit 1");
        write(".manager/shims/cat", "#!/bin/sh\nexit 1");
        write(".manager/bin/manager", "#!/bin/sh\n[ $2 = sed ] && echo " + home + "/.manager/2/bin/sed");
        write(".manager/2/bin/sed", "#!/bin/sh\necho second");

        assertThat(run(List.of("sed", "cat"), "sed | cat")).isEqualTo("second\n");
    }

    @Test
    void aProgramThatCannotRunIsNamedWithItsReason() throws Exception {
        write(".local/bin/stale", "#!/gone/python");
        write(".local/bin/loop", "#!/usr/bin/env loop");

        List<String> obstacles =
                sandbox.find(List.of("sh", "absent", "stale", "loop")).obstacles();

        assertThat(obstacles).hasSize(3);
        assertThat(obstacles.get(0)).isEqualTo("absent, which is not on PATH");
        assertThat(obstacles.get(1)).endsWith("/stale needs /gone/python, which is missing");
        assertThat(obstacles.get(2)).endsWith("without end");
    }

    private Path top() {
        return home.getRoot().resolve(home.subpath(0, 2));
    }

    private Path write(String name, String text) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(home.resolve(name), Path.of(target));
    }

    private String run(List<String> programs, String command) throws InterruptedException {
        ProgramSearch.Result found = sandbox.find(programs);
        assertThat(found.obstacles()).isEmpty();
        try (Guest guest = sandbox.start(
                new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of())),
                found.files())) {
            return guest.openShell(CommandContext.DEFAULT).run(command, AMPLE).stdout();
        }
    }
}
