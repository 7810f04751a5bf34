package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Real sweeps at the default concurrency, of two models on a mock provider. */
class UntilDecidedTest {
    private static PaidModelCli paid;
    private static TestingCli cli;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.questions(2_000);
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    /** Each model passes each question by a seeded chance of its own. */
    private static void passing(double small, double other) {
        paid.provider.script(request -> {
            boolean isSmall = request.body().path("model").asString().equals("tiny");
            double chance = new SplittableRandom(2L * PaidModelCli.number(request) + (isSmall ? 0 : 1)).nextDouble();
            return chance < (isSmall ? small : other)
                    ? PaidModelCli.right(request)
                    : MockReply.chat(request, "No idea.");
        });
    }

    /** Failures that happen to come in a row bring the probe for an outage, which must be answered. */
    private static void failingEveryThird() {
        paid.provider.script(request -> {
            if (!Character.isDigit(request.lastText().charAt(0))) {
                return MockReply.chat(request, "OK");
            }
            return PaidModelCli.number(request) % 3 == 0
                    ? MockReply.error(500, "server_error", "Not now.")
                    : PaidModelCli.right(request);
        });
    }

    private static int callsOf(String command, int exitCode) {
        int before = paid.requests();
        cli.run(command).expect(exitCode);
        return paid.requests() - before;
    }

    /** {@code -Dshakedown.tests.sweeps} asks for the median of more sweeps, each in another order. */
    @Test
    void aGapOfFifteenPointsIsSettledWithAFifthOfTheCallsAndEveryCommandAgrees() {
        passing(0.6, 0.75);
        int[] calls = IntStream.rangeClosed(1, Integer.getInteger("shakedown.tests.sweeps", 1))
                .map(seed -> callsOf("run cases.jsonl --models small other --until-decided --seed " + seed, 0))
                .sorted()
                .toArray();
        System.out.println("calls of 4,000: " + Arrays.toString(calls));
        assertThat(calls[calls.length / 2]).isLessThanOrEqualTo(800);

        JsonNode report = cli.report();
        assertThat(report.at("/sweep/status").asString()).isEqualTo("finished");
        assertThat(report.at("/decision/leader").asString()).isEqualTo("other");
        assertThat(cli.run("report latest").out())
                .contains("Decided: other leads; stopping early saved", "small: place 2 is certain");
        assertThat(cli.run("report latest --format html").out()).contains("It is better than small", "betting test");
        JsonNode model = cli.model("other");
        PassRate wilson = PassRate.of(List.of(
                new PassRate.Share(1, 1, model.path("passed").asLong()),
                new PassRate.Share(0, 1, model.path("failed").asLong())));
        assertThat(model.at("/ci95/0").asDouble()).isLessThan(wilson.low()).isGreaterThan(0.5);

        JsonNode pair = Json.MAPPER
                .readTree(cli.run("compare latest --format json").expect(0).out())
                .at("/pairs/0");
        assertThat(pair.path("verdict").asString()).isEqualTo("better");
        assertThat(pair.at("/ci95/0").asDouble()).isPositive();
        assertThat(callsOf("resume latest", 0)).isZero();
        cli.run("export latest --format archive --out decided.shakedown").expect(0);
        assertThat(cli.run("compare decided.shakedown --baseline other --fail-on-regression")
                        .expect(1)
                        .out())
                .contains("worse");
    }

    @Test
    void aGateStopsTheSweepEitherWay() {
        passing(0.95, 0.3);
        assertThat(callsOf("run cases.jsonl --until-decided --fail-under 70%", 0))
                .isLessThan(100);
        assertThat(cli.run("report latest --fail-under 70%").expect(0).out()).contains("the gate of 70.0% is met");
        assertThat(cli.run("report latest --fail-under 94%").expect(3).err()).contains("too few results to be certain");

        assertThat(callsOf("run cases.jsonl --models small other --until-decided --fail-under 70%", 1))
                .isLessThan(200);
        assertThat(callsOf("resume latest", 1)).isZero();
        assertThat(callsOf("run cases.jsonl --until-decided --fail-under 100%", 1))
                .isLessThan(200);
    }

    @Test
    void modelsThatCannotBeToldApartRunToTheEndWhileAPoorOneStops() {
        passing(1, 1);
        assertThat(callsOf("run cases.jsonl --sample 40 --repeats 2 --models small other noop --until-decided", 0))
                .isEqualTo(160);
        assertThat(cli.model("noop").path("failed").asInt()).isLessThan(50);
        assertThat(cli.run("report latest").out())
                .contains("finished", "no model is certain to lead", "noop: place 3 is certain");
        assertThat(cli.run("compare latest small other --fail-on-regression")
                        .expect(0)
                        .out())
                .contains("undecided");
    }

    @Test
    void aPairThatWasLeftOpenPassesNoGate() {
        passing(0, 0);
        cli.run("run cases.jsonl --models oracle small other --until-decided").expect(0);
        assertThat(cli.run("compare latest small other --fail-on-regression")
                        .expect(3)
                        .err())
                .contains("the rest were not run");
    }

    @Test
    void errorsDecideNothingAndABudgetLeavesItResumable() {
        failingEveryThird();
        cli.run("run cases.jsonl --sample 40 --models small noop --until-decided")
                .expect(3);
        assertThat(cli.report().at("/decision/decided").asBoolean()).isFalse();

        passing(1, 1);
        cli.run("run cases.jsonl --models small noop --until-decided --budget 0.0008")
                .expect(3);
        assertThat(callsOf("resume latest --budget 1", 0)).isBetween(1, 40);
        assertThat(cli.report().at("/decision/leader").asString()).isEqualTo("small");
        assertThat(cli.run("run cases.jsonl --until-decided").expect(2).err()).contains("two models or more");
    }

    @Test
    void theApiRunsUntilDecidedToo() throws Exception {
        passing(1, 1);
        try (TestingService service = new TestingService(cli, "serve cases.jsonl")) {
            String sweep = "{'suites': ['cases'], 'models': ['small'], ";
            service.api.post("/sweeps", sweep + "'until_decided': true}").expect(422);
            service.api.post("/sweeps", sweep + "'fail_under': 0.5}").expect(400);
            service.api
                    .post("/sweeps", sweep + "'until_decided': true, 'fail_under': 80}")
                    .expect(400);
            String id = service.api
                    .post("/sweeps", sweep + "'until_decided': true, 'fail_under': 0.5}")
                    .expect(201)
                    .json()
                    .path("id")
                    .asString();

            assertThat(service.api
                            .awaitStatus(id, "finished")
                            .at("/counts/passed")
                            .asInt())
                    .isLessThan(50);
            assertThat(service.api
                            .get("/sweeps/" + id + "/summary")
                            .at("/decision/models/0/gate")
                            .asString())
                    .isEqualTo("met");
        }
    }

    @Test
    void errorsThatKeptASweepOpenAreAllRunAgain() {
        failingEveryThird();
        cli.run("run cases.jsonl --sample 60 --models small noop --until-decided")
                .expect(3);
        int errors = cli.model("small").path("errors").asInt();

        passing(1, 1);
        assertThat(callsOf("resume latest --retry-errors", 0)).isEqualTo(errors);
        assertThat(cli.report().at("/decision/leader").asString()).isEqualTo("small");
    }
}
