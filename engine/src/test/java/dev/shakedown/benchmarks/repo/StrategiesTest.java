package dev.shakedown.benchmarks.repo;

import static dev.shakedown.benchmarks.repo.SnippetCommitTest.commit;
import static dev.shakedown.benchmarks.repo.SnippetCommitTest.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.repo.SnippetCommit.Mode;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The solver on a mock provider and the real Terraform. The mock's first commit never validates. */
@Timeout(600)
class StrategiesTest {
    private static final String CODE = "output \"size\" {\n  value = 1\n}\n";
    private static final String RIGHT =
            commit(file("/main.tf", Mode.CHANGE, "= 1", "= 2")).json();
    private static final String INVALID =
            commit(file("/main.tf", Mode.CHANGE, "= 1", "= var.absent")).json();

    private final MockProvider provider = MockProvider.chat(this::answer);
    private volatile String verdict = "Of the 2 parts, I'd give it 3 out of 4.";
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write("shakedown.yaml", """
                providers:
                  lab: {base_url: "%s"}
                models:
                  bare: {provider: lab, id: big, price: &dear {input: 100, output: 0}}
                  cheap: {provider: lab, id: small, price: {input: 10, output: 0}}
                  staged: {provider: lab, id: big, price: *dear, strategy: {type: planned, choose: cheap, plan: cheap}}
                  mending: {provider: lab, id: big, price: *dear, strategy: repair}
                  marker: {provider: lab, id: judge, price: {input: 1, output: 0}}
                judge: marker
                """.formatted(provider.url()));
        cli.write("own/suite.yaml", "description: Ours");
        cli.write("own/code/main.tf", CODE);
        cli.write("own/code/notes.txt", "beside the point");
        task("code");
    }

    @AfterEach
    void stop() {
        provider.close();
    }

    @Test
    void strategiesStandSideBySideWithTheirCosts() throws Exception {
        cli.run("run ./own --models bare staged mending").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> String.join(
                        " ",
                        trial.path("model").asString(),
                        trial.path("status").asString(),
                        trial.path("first_try").asString()))
                .containsExactlyInAnyOrder("bare failed false", "staged passed true", "mending passed false");
        assertThat(cli.run("report latest")
                        .expect(0)
                        .out()
                        .replaceAll(" +", " ")
                        .lines())
                .contains(
                        "Model Commit creation Executable ICE score Applies Initialises",
                        "bare 1.000 0.000 0.750 1.000 1.000",
                        "staged 1.000 1.000 0.750 1.000 1.000",
                        "staged small 2 200 40 $0.002",
                        "staged big 2 200 40 $0.02",
                        "staged judge (judge) 2 200 40 $0.0002");
        assertThat(cli.run("report latest --format markdown").out()).contains("Commit creation", "Token use");

        List<String> asked =
                provider.requests().stream().map(MockProvider.Sent::lastText).toList();
        assertThat(asked)
                .filteredOn(text -> text.contains("not accepted"))
                .singleElement()
                .asString()
                .contains("undeclared input variable")
                .doesNotContain("is doubled");
        assertThat(asked)
                .filteredOn(text -> text.contains("<plan>"))
                .singleElement()
                .asString()
                .contains("Edit the value.", "value = 1")
                .doesNotContain("beside the point");
        assertThat(cli.run("show latest double:staged").expect(0).out()).contains("commit.patch", "+  value = 2");
        assertThat(cli.folder.resolve("own/code/main.tf")).hasContent(CODE);
    }

    @Test
    void anUnreadableJudgeLeavesOnlyItsScoreOut() {
        verdict = "It changes 1 file.";
        cli.run("run ./own --models mending").expect(0);
        JsonNode trial = cli.trials().getFirst();
        assertThat(trial.path("status").asString()).isEqualTo("passed");
        assertThat(trial.path("scores").propertyNames()).contains("executable").doesNotContain("ice");
    }

    @Test
    void aBaseThatDoesNotValidateIsTheTasksFault() throws IOException {
        cli.write("own/code/broken.tf", "output \"other\" { value = var.absent }\n");
        cli.run("run ./own --models bare").expect(3);
        assertThat(cli.trials().getFirst().at("/failure/blame").asString()).isEqualTo("task");
        assertThat(provider.requests()).isEmpty();
    }

    @Test
    void aRepositoryIsReadAtItsPinnedCommit() throws Exception {
        Path upstream = cli.write("upstream/main.tf", CODE).getParent();
        String pinned = TestingGit.commit(upstream);
        Path suite = cli.folder.resolve("own");
        TestingGit.commit(suite);
        TestingGit.run(suite, "submodule", "add", upstream.toString(), "linked");
        TestingGit.commit(suite);
        TestingGit.run(suite, "submodule", "deinit", "--force", "linked");
        cli.write("upstream/main.tf", "moved on");
        TestingGit.commit(upstream);

        for (String repository : List.of("linked", "{url: '" + upstream.toUri() + "', commit: '" + pinned + "'}")) {
            task(repository);
            assertThat(cli.run("validate ./own").expect(0).out()).contains("1 valid");
        }
        task("{url: '" + upstream.toUri() + "', commit: main}");
        assertThat(cli.run("validate ./own").expect(2).err()).contains("a commit's full id");
        task("../upstream");
        assertThat(cli.run("validate ./own").expect(2).err()).contains("a folder within it");
    }

    private void task(String repository) throws IOException {
        cli.write("own/double/solution/main.tf", CODE.replace('1', '2'));
        cli.write("own/double/task.yaml", """
                prompt: Double the size.
                repository: %s
                environment: {type: repository, validators: [terraform]}
                checks:
                  - name: is doubled
                    expect: terraform.outputs.size.value == 2 * base.terraform.outputs.size.value
                """.formatted(repository));
    }

    private String answer(MockProvider.Sent request) {
        String text = request.lastText();
        return switch (request.body().path("model").asString()) {
            case "judge" -> verdict;
            case "small" -> text.contains("<file ") ? "Edit the value.\0 \"tokens\":[9,9]" : "/main.tf";
            default -> text.contains("<draft>") || text.contains("not accepted") ? RIGHT : INVALID;
        };
    }
}
