package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Each test starts from the sweep {@code first}: 40 questions, once, by {@code small}. */
class ReuseTest {
    private static PaidModelCli paid;
    private static String questions;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        paid.questions(40);
        questions = Files.readString(folder.resolve("cases.jsonl"));
        assertThat(callsOf("run cases.jsonl --name first")).isEqualTo(40);
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    private static int callsOf(String command) {
        int before = paid.requests();
        paid.cli.run(command).expect(0);
        return paid.requests() - before;
    }

    @Test
    void oneEditedPromptIsOneCallThoughEveryQuestionMoved() throws IOException {
        paid.cli.write(
                "edited.jsonl",
                String.join(
                        "\n",
                        questions
                                .replace("\"7 is the number", "\"7 is my number")
                                .lines()
                                .toList()
                                .reversed()));

        assertThat(callsOf("run edited.jsonl --reuse first --budget 0.002")).isEqualTo(1);

        JsonNode model = paid.cli.model("small");
        assertThat(model.path("passed").asInt()).isEqualTo(40);
        assertThat(model.path("calls").toString()).isEqualTo("{\"sent\":1,\"refused\":0,\"lost\":0,\"reused\":39}");
        assertThat(model.path("spent_usd").asDecimal()).isEqualByComparingTo("0.00014");
        assertThat(model.path("cost_usd").asDecimal()).isEqualByComparingTo("0.0056");
        assertThat(paid.cli.run("report latest").out())
                .contains("reused 39 of the replies", "made 1 call and spent $0.0001");
    }

    @Test
    void anotherRepeatModelOrParameterIsPaidForAndNothingIsReusedUnasked() {
        assertThat(callsOf("run cases.jsonl --sample 3")).isEqualTo(3);
        assertThat(callsOf("run cases.jsonl --sample 3 --reuse first --repeats 2"))
                .isEqualTo(3);
        assertThat(callsOf("run cases.jsonl --sample 3 --reuse first --vary temperature=default,1"))
                .isEqualTo(3);
        assertThat(callsOf("run cases.jsonl --sample 3 --reuse first --models lab/tiny+max_tokens=20"))
                .isZero();
        assertThat(callsOf("run cases.jsonl --sample 3 --reuse first --models lab/tiny+max_tokens=20 small"))
                .isEqualTo(3);
        assertThat(paid.cli
                        .run("run cases.jsonl --sample 3 --reuse first --models other")
                        .expect(0)
                        .err())
                .contains("no reply of 'other' is reused");
        assertThat(paid.cli.model("other").at("/calls/sent").asInt()).isEqualTo(3);
        assertThat(paid.cli.run("run cases.jsonl --reuse absent").expect(2).err())
                .contains("absent");
    }

    @Test
    void aSweepOutlivesTheOneThatItReused() {
        callsOf("run cases.jsonl --sample 2 --repeats 2 --name source");
        assertThat(callsOf("run cases.jsonl --sample 2 --reuse source --name copy"))
                .isZero();
        assertThat(callsOf("extend copy --repeats 2")).isZero();
        callsOf("delete source");
        assertThat(callsOf("extend copy --repeats 3")).isEqualTo(2);
        assertThat(callsOf("run cases.jsonl --sample 2 --repeats 3 --reuse copy"))
                .isZero();
    }

    @Test
    void aJudgeIsAskedAgainOnlyWhereItsStandardChanged() throws IOException {
        paid.provider.script(request -> {
            String asked = request.body().toString();
            int mark = asked.lastIndexOf("VERDICT-");
            return MockReply.chat(
                    request, mark < 0 ? "No room was left." : asked.substring(mark, mark + 20) + ": PASS");
        });
        try {
            paid.cli.write("judged.csv", "prompt,expected,match\nWhy?,a full disk,judge\nHow?,a cut cable,judge\n");
            assertThat(callsOf("run judged.csv")).isEqualTo(4);
            paid.cli.write("judged.csv", "prompt,expected,match\nWhy?,a full disk,judge\nHow?,a long log,judge\n");
            assertThat(callsOf("run judged.csv --reuse latest")).isEqualTo(1);
        } finally {
            paid.provider.script(PaidModelCli::right);
        }
    }

    @Test
    void aToolLoopRunsItsToolsAfreshAndIsPaidForFromItsFirstDifference() throws IOException {
        try {
            paid.chores("two");
            assertThat(callsOf("run chores")).isEqualTo(4);
            assertThat(callsOf("run chores --reuse latest --fail-under 100%")).isZero();
            paid.chores("edited");
            assertThat(callsOf("run chores --reuse latest --fail-under 100%")).isEqualTo(1);
            assertThat(paid.provider.requests().getLast().body().toString()).contains("edited");
        } finally {
            paid.provider.script(PaidModelCli::right);
        }
    }

    @Test
    void theApiReusesToo() throws Exception {
        int before = paid.requests();
        try (TestingService service = new TestingService(paid.cli, "serve cases.jsonl")) {
            service.api
                    .post("/sweeps", "{'suites': ['cases'], 'models': ['small'], 'reuse': 'absent'}")
                    .expect(422);
            service.api
                    .post("/sweeps", "{'suites': ['cases'], 'models': ['small'], 'reuse': 'first'}")
                    .expect(201);
            Eventually.holds(() -> paid.cli.trials().size() == 40);
            assertThat(service.api.get("/sweeps/latest").path("spent_usd").asDouble())
                    .isZero();
            assertThat(service.api
                            .get("/sweeps/latest/summary")
                            .at("/models/0/calls/reused")
                            .asInt())
                    .isEqualTo(40);
        }
        assertThat(paid.requests()).isEqualTo(before);
    }
}
