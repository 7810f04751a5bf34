package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Comparisons and gates, on four sweeps of the same 20 questions. */
class CompareTest {
    private static PaidModelCli paid;
    private static TestingCli cli;

    @BeforeAll
    static void sweep(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.questions(20);
        cli.run("run cases.jsonl --models noop small oracle --name good").expect(0);

        provide(0, 1);
        assertThat(cli.run("run cases.jsonl --name one-error --fail-under 100%")
                        .expect(0)
                        .err())
                .contains("Gate met: small passes 100.0%", "--retry-errors");

        provide(0, 2);
        assertThat(cli.run("run cases.jsonl --name two-errors --fail-under 0.5")
                        .expect(3)
                        .err())
                .contains("Gate gives no verdict: small has 2 errors in 20 trials, which is more than 5%");

        provide(8, 0);
        paid.configure("price: {input: 1, output: 2}, params: {max_tokens: 20, temperature: 1}");
        cli.write(
                "cases.jsonl",
                Files.readString(folder.resolve("cases.jsonl"))
                        .replace("\"prompt\": \"19 is the number", "\"id\": 19, \"prompt\": \"19 is that number")
                        .replace("\"expected\": 20", "\"expected\": \"is 20\""));
        assertThat(cli.run("run cases.jsonl --name v:2 --seed 2 --fail-under 0.61")
                        .expect(1)
                        .err())
                .contains("Gate missed: small passes 60.0%, which is under 61.0%");
    }

    /** The first questions get a wrong answer, or an error. */
    private static void provide(int wrong, int errors) {
        paid.provider.script(request -> {
            if (PaidModelCli.number(request) <= errors) {
                return MockReply.error(500, "server_error", "down");
            }
            return PaidModelCli.number(request) <= wrong
                    ? MockReply.chat(request, "No idea.")
                    : PaidModelCli.right(request);
        });
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    private static JsonNode pairs(String arguments) {
        return Json.MAPPER
                .readTree(cli.run("compare " + arguments + " --format json")
                        .expect(0)
                        .out())
                .path("pairs");
    }

    private static List<String> verdicts(String arguments) {
        return pairs(arguments)
                .valueStream()
                .map(pair -> pair.at("/candidate/model").asString() + " "
                        + pair.path("verdict").asString() + " "
                        + pair.at("/baseline/model").asString())
                .toList();
    }

    @Test
    void everyPairOfASweepIsTestedAndCorrected() {
        assertThat(verdicts("good"))
                .containsExactly("small better noop", "oracle better noop", "oracle undecided small");
        JsonNode first = pairs("good").path(0);
        assertThat(first.path("p_value").asDouble()).isEqualTo(Math.pow(2, -19));
        assertThat(first.path("p_adjusted").asDouble()).isEqualTo(3 * Math.pow(2, -19));
    }

    @Test
    void manyPairsLeaveTheirTasksToMarkdown() {
        assertThat(cli.run("compare good").expect(0).out()).contains("Tasks that flipped, small against noop");
        provide(0, 0);
        cli.run("run cases.jsonl --models noop sloppy oracle other --tasks 1 --name many")
                .expect(0);
        assertThat(cli.run("compare many").expect(0).out())
                .contains("name a pair with --models")
                .doesNotContain("Tasks that flipped,");
        assertThat(cli.run("compare many --format markdown").expect(0).out()).contains("Tasks that flipped,");
    }

    @Test
    void sidesCanBeNamedInSeveralWays() {
        for (String arguments :
                List.of("good --models small noop", "good small noop", "good:small good:noop", "good:small noop")) {
            assertThat(verdicts(arguments)).as(arguments).containsExactly("noop worse small");
        }
        assertThat(verdicts("good --baseline small")).containsExactly("noop worse small", "oracle undecided small");
        assertThat(verdicts("good:noop v:2:small")).containsExactly("small better noop");
    }

    @Test
    void aRegressionFailsAJobAndComesWithWhatElseChanged() {
        TestingCli.Result result =
                cli.run("compare good v:2 --fail-on-regression").expect(1);
        assertThat(result.out())
                .containsSubsequence("57.9%", "100.0%", "-42.1", "0.008", "worse", "Worse on 8 and better on 0");
        assertThat(result.err())
                .contains(
                        "seed 1 against 2",
                        "params.temperature unset against 1",
                        "the prompt, files or environment of 1 task",
                        "the checks of 1 task",
                        "left out: 1 task that the sweeps graded by different checks",
                        "Regression: ");
        assertThat(pairs("good v:2").at("/0/flipped")).hasSize(8);
        cli.run("compare v:2 good --fail-on-regression").expect(0);
        assertThat(cli.run("compare good v:2 --format markdown").expect(0).out())
                .contains("- Warning: ", "| worse |", "| 1/1 | 0/1 | -100.0 |");
    }

    @Test
    void tasksLeftOutForTheirChecksCountTowardsTheLimit() {
        assertThat(cli.run("compare v:2 good --fail-on-regression --max-error-rate 4%")
                        .expect(3)
                        .err())
                .contains("no verdict: too many tasks were graded by different checks");
    }

    @Test
    void tooManyErrorsLeaveNoVerdict() {
        assertThat(cli.run("compare good one-error --fail-on-regression")
                        .expect(0)
                        .err())
                .isEmpty();
        assertThat(pairs("good one-error").at("/0/tasks").asInt()).isEqualTo(19);
        assertThat(cli.run("compare good two-errors --fail-on-regression")
                        .expect(3)
                        .out())
                .contains("no verdict", "2 errors in 20 trials");
        assertThat(verdicts("good two-errors --max-error-rate 10%")).containsExactly("small undecided small");
        cli.run("report two-errors --fail-under 0.5").expect(3);
        cli.run("report two-errors --fail-under 0.5 --max-error-rate 0.1").expect(0);
    }

    @Test
    void everyCommandThatEndsInALeaderboardCanGate() {
        cli.run("report v:2 --fail-under 0.6").expect(0);
        for (String command : List.of("report v:2", "resume v:2", "regrade v:2", "extend v:2 --repeats 1")) {
            assertThat(cli.run(command + " --fail-under 0.7").expect(1).out()).contains("60.0%");
        }
    }

    @Test
    void anUnfinishedSweepPassesNoGate() {
        provide(0, 0);
        assertThat(cli.run("run cases.jsonl --name short --budget 0.001 --fail-under 0.1")
                        .expect(3)
                        .err())
                .containsPattern("no verdict: small has \\d+ trials still to run");
        assertThat(cli.run("compare good short --fail-on-regression").expect(3).err())
                .contains("still to run");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertThat(cli.run("compare v:2").expect(2).err()).contains("needs two models");
        assertThat(cli.run("compare good good").expect(2).err()).contains("both sides");
        assertThat(cli.run("compare good --models small orakle").expect(2).err())
                .contains("did you mean 'oracle'");
        assertThat(cli.run("compare small oracle").expect(2).err()).contains("no sweep 'small'", "--models A B");
        assertThat(cli.run("report good --fail-under 80").expect(2).err()).contains("0.8 or 80%");
        assertThat(cli.run("report good --max-error-rate 0.1").expect(2).err()).contains("--fail-under");
        cli.write("others.jsonl", "{\"prompt\": \"2 + 2?\", \"expected\": 4}");
        cli.run("run others.jsonl --models oracle --name others").expect(0);
        assertThat(cli.run("compare good others").expect(2).err()).contains("no task in common");
    }
}
