package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.ui.web.ApiClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Each test has a sweep of three questions, of which {@code small} gets the second wrong. */
class ReviewTest {
    private static PaidModelCli paid;
    private static TestingCli cli;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.provider.script(request -> request.lastText().equals("down")
                ? MockReply.error(500, "server_error", "Not now.")
                : MockReply.chat(request, "yes"));
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    @BeforeEach
    void sweep() throws IOException {
        cli.write("q.csv", "id,prompt,expected\na,A?,yes\nb,B?,aye\nc,C?,yes\n");
        cli.run("run q.csv").expect(0);
    }

    private static List<String> statuses() {
        return cli.trials().stream()
                .map(trial -> trial.path("status").asString())
                .toList();
    }

    @Test
    void aVerdictIsANewGradeThatReportsCountAndThatCanBeUndone() {
        assertThat(cli.run("review latest b:small:1 --pass --why synonym")
                        .expect(0)
                        .out())
                .contains("passed, by review; by its checks, failed (grade 2)");
        cli.run("review latest a --fail --why guessed").expect(0);
        cli.run("review latest c --pass --why right").expect(0);

        assertThat(statuses()).containsExactly("failed", "passed", "passed");
        assertThat(cli.trials().getFirst().at("/failure/reason").asString()).isEqualTo("a reviewer failed it: guessed");
        assertThat(cli.trials().get(1).at("/review/checks_say").asString()).isEqualTo("failed");
        assertThat(cli.model("small").path("reviewed").asInt()).isEqualTo(3);
        assertThat(cli.model("small").path("overruled").asInt()).isEqualTo(2);
        for (String format : List.of("table", "markdown", "html")) {
            assertThat(cli.run("report latest --format " + format).out())
                    .contains("3 trials reviewed by a person, who overruled the checks in 2");
        }

        cli.run("review latest b --undo").expect(0);
        cli.run("review latest a --pass --why reconsidered").expect(0);
        assertThat(statuses()).containsExactly("passed", "failed", "passed");
        assertThat(cli.run("show latest b").out())
                .containsSubsequence(
                        "Status   failed (model, wrong_result): check",
                        "Grade 1  failed",
                        "Grade 2  passed, by review: synonym");
        assertThat(cli.model("small").path("overruled").asInt()).isZero();
    }

    @Test
    void aVerdictSurvivesARegradeAndUndoingItGivesTheNewChecksVerdict() throws IOException {
        cli.run("review latest a --fail --why guessed").expect(0);
        cli.run("review latest b --fail --why agreed").expect(0);
        cli.write("q.csv", "id,prompt,expected\na,A?,yes\nb,B?,yes\nc,C?,no\n");

        assertThat(cli.run("regrade latest").expect(0).out()).contains("verdict stands in 2 trials");
        assertThat(statuses()).containsExactly("failed", "failed", "failed");
        cli.run("review latest a --undo").expect(0);
        cli.run("review latest b --undo").expect(0);
        assertThat(statuses()).containsExactly("passed", "passed", "failed");
    }

    @Test
    void aVerdictSettlesATrialThatTheJudgeCouldNotButNotOneWithNoWork() throws IOException {
        cli.write("judged.csv", "prompt,expected,match\nWhy?,a full disk,judge\n");
        cli.run("run judged.csv").expect(3);
        cli.run("review latest 1 --pass --why right").expect(0);
        assertThat(cli.report().at("/sweep/status").asString()).isEqualTo("finished");
        cli.run("review latest 1 --undo").expect(0);
        assertThat(cli.report().at("/sweep/status").asString()).isEqualTo("incomplete");

        cli.write("down.csv", "prompt,expected\ndown,yes\n");
        cli.run("run down.csv").expect(3);
        assertThat(cli.run("review latest 1 --fail --why slow").expect(2).err()).contains("no work to review");
    }

    @Test
    void badInputChangesNothing() {
        cli.run("extend latest --repeats 2").expect(0);
        Map.of(
                        "a:small:1 --why x",
                        "give one of",
                        "a:small:1 --pass --fail --why x",
                        "give one of",
                        "a:small:1 --pass",
                        "--why",
                        "a:small:1 --pass --why=\t",
                        "must say why",
                        "a:small:1 --pass --why " + "x".repeat(2_001),
                        "at most 2,000",
                        "a:small:1 --undo",
                        "no review to undo",
                        "a --pass --why x",
                        "names 2 trials; name one, such as q/a:small:1",
                        "z --pass --why x",
                        "has no trial 'z'")
                .forEach((arguments, cause) -> assertThat(
                                cli.run("review latest " + arguments).expect(2).err())
                        .contains(cause));
        assertThat(cli.trials()).allMatch(trial -> trial.path("grade").asInt() == 1);
    }

    @Test
    void theApiReviewsTooAndItsSummaryFollows() throws Exception {
        try (TestingService service = new TestingService(cli, "serve q.csv")) {
            ApiClient api = service.api;
            String review = "/api/v1/sweeps/latest/trials/0-1-1/review";
            assertThat(api.get("/sweeps/latest/summary").at("/models/0/passed").asInt())
                    .isEqualTo(2);
            api.send("PUT", review, "{'why': 'x'}").expect(400);
            api.send("PUT", review, "{'passed': true, 'why': ' '}").expect(422);
            api.send("PUT", review.replace("0-1-1", "0-9-1"), "{'passed': true, 'why': 'x'}")
                    .expect(404);

            JsonNode trial = api.send("PUT", review, "{'passed': true, 'why': 'synonym'}")
                    .expect(200)
                    .json();
            assertThat(trial.path("status").asString()).isEqualTo("passed");
            assertThat(trial.at("/result/review/why").asString()).isEqualTo("synonym");
            assertThat(api.get("/sweeps/latest/summary").at("/models/0/passed").asInt())
                    .isEqualTo(3);
            assertThat(api.get("/sweeps/latest/summary")
                            .at("/models/0/reviewed")
                            .asInt())
                    .isEqualTo(1);

            assertThat(api.send("DELETE", review, null)
                            .expect(200)
                            .json()
                            .path("status")
                            .asString())
                    .isEqualTo("failed");
            assertThat(api.get("/sweeps/latest").at("/counts/passed").asInt()).isEqualTo(2);
            api.send("DELETE", review, null).expect(422);
        }
    }
}
