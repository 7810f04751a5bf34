package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Timeout(300)
class PaidSweepTest {
    private static final BigDecimal A_CALL = new BigDecimal("0.00014");

    private PaidModelCli paid;
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.questions(100);
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    private List<Integer> counts(String model) {
        JsonNode standing = cli.model(model);
        return Stream.of("passed", "failed", "errors")
                .map(field -> standing.path(field).asInt())
                .toList();
    }

    @Test
    void theProvidersFaultsStayOutOfTheScoreAndOnlyTheyAreRunAgain() {
        paid.provider.script(request -> PaidModelCli.number(request) % 20 == 0
                ? MockReply.error(503, "overloaded", "Try later")
                : PaidModelCli.right(request));
        assertThat(cli.run("run cases.jsonl").expect(3).out()).contains("small: 5 errors (provider, unavailable)");
        assertThat(counts("small")).containsExactly(95, 0, 5);
        assertThat(cli.model("small").path("pass_rate").asDouble()).isEqualTo(1);
        assertThat(paid.requests()).isEqualTo(105);

        paid.provider.script(PaidModelCli::right);
        cli.run("resume latest").expect(3);
        assertThat(paid.requests()).isEqualTo(105);
        cli.run("resume latest --retry-errors").expect(0);
        assertThat(paid.requests()).isEqualTo(110);
        assertThat(counts("small")).containsExactly(100, 0, 0);
        assertThat(cli.model("small").path("cost_usd").asDecimal()).isEqualByComparingTo("0.014");
    }

    @Test
    void aReplyThatEndsInAnErrorIsInTheLedger() {
        paid.provider.script(request -> MockReply.json(
                200, "{\"choices\":[{\"message\":{\"content\":\"It is\"},\"finish_reason\":\"abort\"}]}"));
        cli.run("run cases.jsonl --tasks 1").expect(3);
        assertThat(cli.model("small").path("calls").toString())
                .isEqualTo("{\"sent\":2,\"refused\":0,\"lost\":2,\"reused\":0}");
    }

    @Test
    void everyRepeatGetsItsOwnReply() {
        AtomicInteger counter = new AtomicInteger();
        paid.provider.script(request -> MockReply.chat(request, "reply " + counter.incrementAndGet()));
        cli.run("run cases.jsonl --tasks 1 --repeats 5").expect(0);
        cli.run("extend latest --repeats 7").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> trial.path("answer").asString())
                .hasSize(7)
                .doesNotHaveDuplicates();
        assertThat(paid.requests()).isEqualTo(7);
    }

    @Test
    void aWrongKeyStopsThatModelAloneAndIsNeverShown() throws IOException {
        paid.provider.script(request -> MockReply.error(
                401, "invalid_api_key", "Wrong key: " + request.headers().get("authorization")));
        TestingCli.Result run =
                cli.run("run cases.jsonl --models small oracle --concurrency 4").expect(3);
        assertThat(run.out() + run.err()).contains("LAB_KEY", "model 'small' was stopped (misconfigured)");
        assertThat(paid.requests()).isLessThanOrEqualTo(4);
        assertThat(counts("oracle")).containsExactly(100, 0, 0);
        assertThat(counts("small").get(1)).isZero();
        assertThat(String.join(
                        "",
                        run.out(),
                        run.err(),
                        cli.report().toString(),
                        cli.trials().toString(),
                        cli.run("show latest").out()))
                .doesNotContain(PaidModelCli.KEY);

        paid.provider.script(PaidModelCli::right);
        cli.run("resume latest --retry-errors").expect(0);
    }

    @ParameterizedTest
    @CsvSource({"Slow down, throttled", "Too many requests per day, out_of_quota"})
    void aModelThatIsAlwaysRefusedIsStoppedAndTheOtherFinishes(String message, String cause) {
        paid.provider.script(request -> request.body().path("model").asString().equals("other")
                ? MockReply.error(429, "rate_limit_exceeded", message)
                : PaidModelCli.right(request));
        assertThat(cli.run("run cases.jsonl --models small other --concurrency 40")
                        .expect(3)
                        .out())
                .contains("model 'other' was stopped (" + cause + ")");
        assertThat(counts("small")).containsExactly(100, 0, 0);
        assertThat(counts("other")).startsWith(0, 0);
    }

    @Test
    void resultsLargerThanTheHeapAreStoredAndExported() throws Exception {
        paid.questions(600);
        paid.provider.script(
                request -> MockReply.chat(request, PaidModelCli.number(request) + " " + "x".repeat(200_000)));
        cli.environment.put("JAVA_TOOL_OPTIONS", "-Xmx110m -XX:MaxDirectMemorySize=256m");
        assertThat(cli.start("run cases.jsonl --concurrency 10").waitFor())
                .as(cli.log())
                .isZero();
        assertThat(cli.start("export latest --out all.jsonl").waitFor())
                .as(cli.log())
                .isZero();
        assertThat(Files.size(cli.folder.resolve("all.jsonl"))).isGreaterThan(120_000_000);
        assertThat(counts("small")).containsExactly(600, 0, 0);
    }

    @Test
    void spentQuotaLeavesTheSweepResumable() {
        AtomicInteger credit = new AtomicInteger(30);
        paid.provider.script(request -> credit.decrementAndGet() < 0
                ? MockReply.error(429, "insufficient_quota", "No credit")
                : PaidModelCli.right(request));
        assertThat(cli.run("run cases.jsonl --concurrency 5").expect(3).out()).contains("out_of_quota");
        assertThat(counts("small")).startsWith(30, 0);
        credit.set(70);
        cli.run("resume latest").expect(0);
        assertThat(counts("small")).containsExactly(100, 0, 0);
    }

    @Test
    void theBudgetIsAHardCapThatAgreesWithTheProvidersBill() throws IOException {
        paid.questions(2_000);
        assertThat(cli.run("run cases.jsonl --budget 0.2").expect(3).out())
                .contains("budget of $0.2", "starts another trial of 'small'");
        BigDecimal billed = A_CALL.multiply(BigDecimal.valueOf(paid.requests()));
        assertThat(billed)
                .isBetween(new BigDecimal("0.19"), new BigDecimal("0.2"))
                .isEqualByComparingTo(cli.model("small").path("cost_usd").asDecimal());
        cli.run("resume latest").expect(3);
        assertThat(A_CALL.multiply(BigDecimal.valueOf(paid.requests()))).isEqualTo(billed);
        cli.run("resume latest --budget 1").expect(0);
        assertThat(paid.requests()).isEqualTo(2_000);
    }

    @Test
    void aBudgetNeedsAPriceAndACapAndAnUnknownCostIsNotZero() throws IOException {
        paid.configure("price: {input: 1, output: 2}");
        assertThat(cli.run("run cases.jsonl --budget 1").expect(2).err()).contains("'small' needs an output cap");
        paid.configure("params: {max_tokens: 20}");
        assertThat(cli.run("run cases.jsonl --budget 1").expect(2).err()).contains("'small' needs a price");
        assertThat(paid.requests()).isZero();

        assertThat(cli.run("run cases.jsonl --tasks 1").expect(0).out()).contains("unknown");
        assertThat(cli.model("small").path("cost_usd").isNull()).isTrue();
        assertThat(cli.trials().getFirst().path("cost_usd").isNull()).isTrue();
    }

    @Test
    void nothingIsSentOrStoredOnADryRunOrWithoutAYes() {
        assertThat(cli.run("run cases.jsonl --models small noop --repeats 3 --dry-run")
                        .expect(0)
                        .out())
                .contains("600 trials: 100 tasks x 2 models x 3 repeats")
                .containsPattern("small +300 +\\$0.025\\d? +\\$0.\\d+");
        cli.typed = "\n";
        assertThat(cli.run("run cases.jsonl").expect(130).err())
                .contains("100 trials", "Start? [y/N]", "Nothing was started");
        assertThat(paid.requests()).isZero();
        cli.run("report latest").expect(2);

        assertThat(cli.run("run cases.jsonl --tasks 1 --yes").expect(0).err()).doesNotContain("Start?");
        assertThat(cli.run("run cases.jsonl --models oracle").expect(0).err()).doesNotContain("Start?");
        cli.typed = "y\n";
        cli.run("run cases.jsonl --tasks 1").expect(0);
    }

    @Test
    void aResumedSweepKeepsItsModelsParameters() throws IOException {
        cli.run("run cases.jsonl --tasks 1").expect(0);
        paid.configure("params: {max_tokens: 999}");
        cli.run("extend latest --repeats 2").expect(0);
        assertThat(paid.provider.requests())
                .extracting(request -> request.body().path("max_tokens").asInt())
                .containsExactly(20, 20);
    }

    @Test
    void anyReplyIsStoredWhole() {
        String odd = "1 \0 \\u0000 " + "é".repeat(3_000_000);
        paid.provider.script(request -> MockReply.chat(request, odd));
        cli.run("run cases.jsonl --tasks 1 2").expect(0);
        assertThat(counts("small")).containsExactly(1, 1, 0);
        assertThat(cli.trials().stream()
                        .allMatch(trial -> trial.path("answer").asString().equals(odd)))
                .isTrue();
    }
}
