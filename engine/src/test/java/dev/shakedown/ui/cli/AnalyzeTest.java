package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One sweep, analysed and exported: both real models fail question 1, and question 2 breaks one's provider. */
class AnalyzeTest {
    private static PaidModelCli paid;
    private static TestingCli cli;

    @BeforeAll
    static void sweep(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.questions(3);
        paid.provider.script(request -> {
            if (PaidModelCli.number(request) == 2
                    && request.body().path("model").asString().equals("other")) {
                return MockReply.error(500, "server_error", "Request req-" + request.number() + " failed.");
            }
            return PaidModelCli.number(request) == 1
                    ? MockReply.chat(request, "No\u001b[2J idea.")
                    : PaidModelCli.right(request);
        });
        cli.run("run cases.jsonl --models small other oracle --repeats 2").expect(3);
    }

    @AfterAll
    static void close() {
        paid.close();
    }

    @Test
    void likeFailuresAreGroupedAndATaskThatAllFailIsFlagged() {
        JsonNode analysis = Json.MAPPER.readTree(
                cli.run("analyze latest --format json").expect(0).out());

        assertThat(analysis.path("groups").valueStream())
                .extracting(group -> group.path("cause").asString() + " " + group.path("models"))
                .containsExactly("wrong_result {\"small\":2,\"other\":2}", "unavailable {\"other\":2}");
        assertThat(analysis.path("failed_by_all").findValuesAsString("task")).containsExactly("1");
        assertThat(cli.run("show latest "
                                + analysis.at("/groups/1/example/trial").asString())
                        .expect(0)
                        .out())
                .contains("api: the API failed, in a call to the model", "the request of turn 1");
    }

    @Test
    void theTableKeepsErrorsApartFromFailures() {
        assertThat(cli.run("analyze latest").expect(0).out())
                .containsSubsequence(
                        "6 of 18 trials",
                        "Failed, which counts against the model: 4 trials in 1 group",
                        "small 2, other 2",
                        "Errors, which do not count against the model: 2 trials in 1 group",
                        "Failed by every model (small, other): 1 task")
                .doesNotContain("\u001b");
    }

    @Test
    void theExportIsOneScenarioForEachTaskAndRepeat() throws IOException {
        assertThat(cli.run("export latest --format dot-ai --tool policy --out one")
                        .expect(0)
                        .err())
                .contains("Wrote 18 trials");

        List<Path> files = files("one", ".jsonl");
        assertThat(files)
                .allMatch(file -> file.getFileName()
                        .toString()
                        .matches("policy_cases-\\d_\\d_vercel_[a-z]+_\\d{4}-\\d\\d-\\d\\d_\\d{9}Z\\.jsonl"));
        Map<String, List<String>> scenarios = files.stream()
                .collect(Collectors.groupingBy(
                        file -> file.getFileName().toString().split("_vercel_", -1)[0],
                        Collectors.mapping(
                                file -> Json.MAPPER
                                        .readTree(file)
                                        .at("/performance/model_version")
                                        .asString(),
                                Collectors.toList())));
        assertThat(scenarios.values()).hasSize(6).containsOnly(List.of("oracle", "other", "small"));

        JsonNode failed = Json.MAPPER.readTree(files.get(2));
        assertThat(failed.propertyNames()).containsExactly("input", "output", "performance", "metadata");
        assertThat(failed.at("/performance/total_tokens").asInt()).isEqualTo(120);
        assertThat(failed.at("/metadata/failure_analysis/failure_reason").asString())
                .startsWith("capability: check");
        assertThat(Json.MAPPER.readTree(files.getFirst()).at("/metadata/failure_analysis"))
                .hasToString("\"\"");
    }

    @Test
    void aFailedCallLeavesOnlyItsPromptAndTheExportReadsBack() throws IOException {
        cli.run("export latest --format dot-ai --out two").expect(0);

        assertThat(files("two/debug-ai", "_prompt.md")).hasSize(18);
        assertThat(files("two/debug-ai", "_response.md"))
                .hasSize(16)
                .allSatisfy(file -> assertThat(file)
                        .content()
                        .containsSubsequence("# AI Response - remediate-cases-", "Timestamp: ", "Model: ", "\n---\n"));
        assertThat(cli.run("analyze two").expect(0).out()).contains("Read 18 records; 6 failed.", "No changes.");
        assertThat(cli.run("export latest --format dot-ai --out two").expect(2).err())
                .contains("is not empty");
    }

    @Test
    void badUsageNamesItsCause() {
        Map.of(
                        "analyze nowhere", "no folder 'nowhere' either",
                        "analyze latest --write", "are for a folder",
                        "analyze . --debug .", "need --tests",
                        "analyze . --format json", "are for a sweep",
                        "export latest --format dot-ai --out -", "cannot go to standard output",
                        "export latest --tool policy", "--tool is for --format dot-ai")
                .forEach((line, cause) ->
                        assertThat(cli.run(line).expect(2).err()).contains(cause));
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(cli.folder.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
