package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.util.HostCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProofSampleTest {
    @TempDir
    private Path checkout;

    @BeforeEach
    void addTwentyTasks() throws IOException {
        for (int number = 1; number <= 20; number++) {
            write("group/t" + number + "/task.yaml");
        }
        write("_shared/task.yaml");
    }

    @Test
    void withoutGitThereIsStillASample() throws IOException {
        assertThat(chosen()).hasSize(2).allMatch(id -> id.startsWith("group/t"));
    }

    @Test
    void aCleanMainProvesABoundedShareOfItsLastCommitAndRotates() throws IOException {
        git("init -q -b main");
        commit();
        write("group/t1/hidden/check.py");
        commit();
        assertThat(chosen()).hasSize(3).contains("group/t1").isEqualTo(chosen());

        Set<String> seen = new HashSet<>();
        for (int round = 0; round < 6; round++) {
            for (int number = 1; number <= 20; number++) {
                write("group/t" + number + "/files/" + round);
            }
            commit();
            assertThat(chosen()).hasSize(4);
            seen.addAll(chosen());
        }
        assertThat(seen).hasSizeGreaterThan(4);
    }

    @Test
    void allThatDiffersFromMainIsProven() throws IOException {
        git("init -q -b main");
        commit();
        git("switch -q -c work");
        for (int number = 1; number <= 4; number++) {
            write("group/t" + number + "/prompt.md");
            commit();
        }
        write("new/task.yaml");
        assertThat(chosen()).hasSize(7).contains("group/t1", "group/t2", "group/t3", "group/t4", "new");
    }

    private List<String> chosen() throws IOException {
        return new ProofSample(checkout).tasks("mine", 2);
    }

    private void write(String path) throws IOException {
        Path file = checkout.resolve("config/suites/mine/" + path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, path);
    }

    private void commit() throws IOException {
        git("add -A");
        git("-c user.name=test -c user.email=test@example.com commit -q -m change");
    }

    private void git(String arguments) throws IOException {
        HostCommand.Result result = new HostCommand(
                        List.of(("git " + arguments).split(" ", -1)), checkout, Map.of("PATH", System.getenv("PATH")))
                .ask("");
        assertThat(result.exitCode()).as(result.text()).isZero();
    }
}
