package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.aws.TestingAws;
import dev.shakedown.benchmarks.incident.TestingEstates;
import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.benchmarks.xo.XoTrials;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(900)
class NewTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    static Stream<String> kinds() {
        return Stream.concat(Stream.of("answer"), TestingCli.PLUGINS.all(Plugin::templates).stream());
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void writesATaskThatValidates(String kind) throws Exception {
        cli.run("new mine/first --kind " + kind).expect(0);
        // A library of incidents is a suite of its own.
        if (!kind.equals("incident")) {
            assertThat(cli.run("list tasks mine").expect(0).out()).containsPattern("\nmine +first ");
        }
        assumeRunnable(kind);
        String proof = cli.run("validate mine/first --verbose").expect(0).out();
        assertThat(proof).contains("1 valid, 0 invalid, 0 skipped");
        assertThat(proof.lines().filter(line -> line.contains("wrong solution")))
                .singleElement()
                .asString()
                .contains("failed (model, wrong_result)");
    }

    private void assumeRunnable(String kind) throws Exception {
        switch (kind) {
            case "incus" ->
                cli.environment.put("INCUS_DIR", TestingIncus.require().toString());
            case "container" -> cli.environment.put("DOCKER_HOST", TestingContainers.address());
            case "incident" -> TestingEstates.require(cli);
            case "aws" -> TestingAws.require(cli);
            case "xo" -> XoTrials.assumeProvider(cli);
            case "dataops" -> {
                HostMachine host = new HostMachine(cli.environment, cli.folder);
                Optional<String> missing = new DataWorkspaces(host, new Sandbox(host, false), () -> null).missing();
                assumeTrue(missing.isEmpty(), missing.orElse(""));
            }
            default -> {}
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cases.csv", "more/Cases.TSV", "cases.jsonl"})
    void writesQuestionsInTheFormThatTheNameSays(String name) {
        cli.run("new " + name).expect(0);
        assertThat(cli.run("validate " + name).expect(0).out()).contains("2 valid, 0 invalid, 0 skipped");
    }

    @Test
    void printsCommandsThatWorkEvenUnderAShippedSuitesName() throws IOException {
        Files.createDirectory(cli.folder.resolve("terraform"));
        assertThat(cli.run("new terraform").expect(0).out())
                .contains(
                        "wrote terraform/task.yaml\n",
                        "shakedown validate terraform\n",
                        "shakedown run terraform --models oracle");
        assertThat(cli.run("validate terraform").expect(0).out()).contains("1 task: 1 valid");
        assertThat(cli.run("new it's").expect(0).out()).contains("shakedown validate 'it'\\''s'\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mine                        | is not empty; name a new one, such as mine/my-task
            mine/cases.csv              | mine/cases.csv exists
            mine/cases.csv/more.csv     | cases.csv is in the way
            mine/cases.csv/task         | cannot write mine/cases.csv/task:
            link.csv                    | link.csv exists
            other --kind questions      | as in other.csv
            other.csv --kind shell      | shell is a folder
            other/task.yaml             | answer is a folder
            other --kind ansible        | ansible
            """)
    void refusesAndWritesNothing(String arguments, String message) throws IOException {
        Path kept = cli.write("mine/cases.csv", "mine");
        Files.createSymbolicLink(cli.folder.resolve("link.csv"), Path.of("nowhere"));
        assertThat(cli.run("new " + arguments).expect(2).err()).contains(message);
        assertThat(kept).hasContent("mine");
        assertThat(cli.folder.toFile().list()).containsExactlyInAnyOrder("mine", "link.csv");
        assertThat(kept.getParent().toFile().list()).containsExactly("cases.csv");
    }
}
