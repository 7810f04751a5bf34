package dev.shakedown.benchmarks.repo;

import static dev.shakedown.benchmarks.repo.SnippetCommitTest.commit;
import static dev.shakedown.benchmarks.repo.SnippetCommitTest.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.repo.SnippetCommit.Mode;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Cases and results of our own, laid out as FirstMate's are. */
@Timeout(600)
class FirstMateSuiteTest {
    private static final String RUN = "run dataset/cases.json --models earlier";
    private static final String CASE =
            "{\"task_id\": \"%s\", \"type\": \"terraform\", \"source\": \"site\", \"prompt\": \"Grow it.\", \"canonical_solution\": \"TODO\"}";

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write("shakedown.yaml", "models: {earlier: {recorded: results/earlier.json}}");
        cli.write("code/site/main.tf", "output \"size\" {\n  value = 1\n}\n");
        cli.write("dataset/cases.json", "[" + CASE.formatted("grow") + "," + CASE.formatted("more") + "]");
        cli.write("results/earlier.json", """
                [{"task_id": "grow", "outputs": [%s, %s, %s, %s, {"file_to_change": [], "comment": "Nothing."}]},
                 {"task_id": "more", "outputs": [%1$s]}]
                """.formatted(
                        change("= 1", "= 2"),
                        change("= 1", "= var.absent"),
                        change("output", "module \"gone\" { source = \"./gone\" }\noutput"),
                        change("= 1", "= 2", "= 7", "= 8")));
    }

    @Test
    void eachRepeatScoresItsRecordedOutput() {
        cli.run(RUN + " --repeats 5").expect(0);
        assertThat(outcomes("grow"))
                .containsExactly(
                        "passed 1.0 1.0 1.0 1.0",
                        "passed 1.0 1.0 1.0 0.0",
                        "passed 1.0 1.0 0.0 0.0",
                        "failed 0.5 0.0 0.0 0.0",
                        "failed 0.0 0.0 0.0 0.0");
        assertThat(outcomes("more"))
                .hasSize(5)
                .filteredOn(outcome -> outcome.startsWith("skipped"))
                .hasSize(4);
        // The two cases weigh the same, though one has five outputs.
        assertThat(cli.run("report latest").out().replaceAll(" +", " "))
                .contains("no checks of intent", " 0.850 0.600 - 0.800 0.700\n");
        assertThat(cli.model("earlier").at("/calls/sent").asInt()).isZero();

        List<String> before = outcomes("grow");
        cli.run("regrade latest").expect(0);
        assertThat(outcomes("grow")).isEqualTo(before);
    }

    @Test
    void anInvalidBaseLeavesOnlyExecutableUnscored() throws IOException {
        cli.write("code/site/broken.tf", "output \"other\" { value = var.absent }\n");
        cli.run(RUN).expect(0);
        assertThat(outcomes("grow")).containsExactly("passed 1.0 1.0 1.0 -");
    }

    @Test
    void everyRootModuleIsValidated() throws IOException {
        for (String folder : List.of("dev", "prod")) {
            cli.write("code/stages/" + folder + "/main.tf", "output \"size\" { value = 1 }\n");
        }
        cli.write("code/stages/modules/part/main.tf", "output \"unused\" { value = var.absent }\n");
        cli.write("dataset/cases.json", "[" + CASE.formatted("grow").replace("site", "stages") + "]");
        SnippetCommit.File breaking = file("/prod/main.tf", Mode.CHANGE, "= 1", "= var.absent");
        cli.write(
                "results/earlier.json",
                "[{\"task_id\": \"grow\", \"outputs\": [%s, %s, %s]}]"
                        .formatted(
                                commit(file("/prod/main.tf", Mode.CHANGE, "= 1", "= 2"))
                                        .json(),
                                commit(breaking).json(),
                                commit(breaking, file("/above.tf", Mode.CREATE, "", "locals {}\n"))
                                        .json()));
        cli.run(RUN + " --repeats 3").expect(0);
        assertThat(outcomes("grow"))
                .containsExactly("passed 1.0 1.0 1.0 1.0", "passed 1.0 1.0 1.0 0.0", "passed 1.0 1.0 1.0 0.0");
    }

    @Test
    void aMissingValidatorLeavesOnlyItsScoresOut() {
        cli.environment.put("SHAKEDOWN_TERRAFORM", "not-installed");
        cli.run(RUN).expect(0);
        assertThat(outcomes("grow")).containsExactly("passed 1.0 1.0 - -");
    }

    @Test
    void aCaseMayBeTypedAsOnWindows() throws IOException {
        cli.environment.put("SHAKEDOWN_TERRAFORM", "not-installed");
        cli.write("dataset/cases.json", """
                \uFEFF[{"Task_ID": "grow", "Type": "Terraform", "Source": ".\\\\site\\\\", "Prompt": "Grow it."},]\r
                """);
        cli.run(RUN).expect(0);
        assertThat(outcomes("grow")).containsExactly("passed 1.0 1.0 - -");
        assertThat(cli.trials().getFirst().path("tags")).hasToString("[\"terraform\"]");
    }

    @Test
    void recordedAnswersWorkForAnySuite() throws IOException {
        cli.write("cases.jsonl", "{\"id\": \"ssh\", \"prompt\": \"Which port?\", \"expected\": \"22\"}");
        cli.write("results/earlier.json", "[{\"task_id\": \"ssh\", \"outputs\": [\"23\", \"Port 22.\"]}]");
        cli.run("run cases.jsonl --models earlier --repeats 2").expect(0);
        assertThat(outcomes("ssh")).containsExactly("failed - - - -", "passed - - - -");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dataset/cases.json   | [{"task_id": "a", "prompt": "b", "source": "../code/site"}] | must be a folder within code/
            dataset/cases.json   | [{"task_id": "a", "prompt": "b", "source": "gone"}]         | code/gone is missing
            dataset/cases.json   | [{"task_id": "a", "source": "site"}]                        | prompt
            dataset/cases.json   | [{"task_id": "a",                                           | cases.json
            results/earlier.json | [{"task_id": "grow", "outputs": "one"}]                     | must be a list
            """)
    void badFilesAreRefusedWithTheCause(String path, String text, String cause) throws IOException {
        cli.write(path, text);
        assertThat(cli.run(RUN).expect(2).err()).contains(cause);
    }

    @Test
    void theRepositoriesOfAllCasesCountTogether(@TempDir Path folder) throws IOException {
        TestingCli large = new TestingCli(folder);
        large.write(
                "cases.json",
                CASE.formatted("a").replace("site", "a") + CASE.formatted("b").replace("site", "b"));
        for (String name : List.of("a", "b")) {
            Path image = Files.createDirectories(folder.resolve("code/" + name)).resolve("disk.img");
            try (RandomAccessFile sparse = new RandomAccessFile(image.toFile(), "rw")) {
                sparse.setLength(65 << 20);
            }
        }
        assertThat(large.run("run cases.json --models noop").expect(2).err())
                .contains("128 MiB, and code/b takes it past that");
    }

    private static String change(String... snippets) {
        return commit(file("/main.tf", Mode.CHANGE, snippets)).json();
    }

    private List<String> outcomes(String task) {
        return cli.trials().stream()
                .filter(trial -> trial.path("task").asString().equals(task))
                .sorted(Comparator.comparingInt(trial -> trial.path("repeat").asInt()))
                .map(FirstMateSuiteTest::outcome)
                .toList();
    }

    private static String outcome(JsonNode trial) {
        StringBuilder outcome = new StringBuilder(trial.path("status").asString());
        for (String name : CommitScores.NAMES) {
            outcome.append(' ')
                    .append(
                            trial.path("scores").has(name)
                                    ? trial.path("scores").path(name).asDouble()
                                    : "-");
        }
        return outcome.toString();
    }
}
