package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A question file's fields, from the command line to the provider and into a comparison. */
class QuestionFieldsTest {
    private static PaidModelCli paid;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    @Test
    void theModelSeesTheSystemMessageAndTheChoices() throws IOException {
        List<JsonNode> sent = new CopyOnWriteArrayList<>();
        paid.provider.script(request -> {
            sent.add(request.body().path("messages"));
            return MockReply.chat(request, "I would pick (B).");
        });
        paid.cli.write("fields.jsonl", """
                {"prompt": "SSH?", "choices": ["21", "22"], "expected": 22, "system": "Be brief.", "tags": ["net"], "level": 1}
                {"prompt": "FTP?", "choices": ["21", "22"], "expected": "A", "system": "Be brief.", "level": 2}
                """);
        assertThat(paid.cli.run("run fields.jsonl").expect(0).err())
                .containsOnlyOnce("these fields are ignored: level");
        assertThat(sent)
                .extracting(messages -> messages.at("/0/content").asString() + "|"
                        + messages.at("/1/content").asString())
                .containsExactlyInAnyOrder("Be brief.|SSH?\n\nA. 21\nB. 22", "Be brief.|FTP?\n\nA. 21\nB. 22");
        assertThat(paid.cli.model("small").path("passed").asInt()).isEqualTo(1);
        assertThat(paid.cli.report().at("/tags/0/models/0/passed").asInt()).isEqualTo(1);
    }

    @Test
    void aListOfMessagesIsSentAsAConversation() throws IOException {
        paid.provider.script(request -> MockReply.chat(request, "6"));
        paid.cli.write("chat.json", """
                [{"input": [{"role": "system", "content": "Add."}, {"role": "user", "content": "1+1"},
                  {"role": "assistant", "content": "2"}, {"role": "user", "content": "3+3"}], "ideal": "6"}]
                """);

        paid.cli.run("run chat.json --models small oracle --fail-under 100%").expect(0);

        assertThat(paid.provider.requests().getLast().body().path("messages").valueStream())
                .extracting(message -> message.path("role").asString() + " "
                        + message.path("content").asString())
                .containsExactly("system Add.", "user 1+1", "assistant 2", "user 3+3");
    }

    @Test
    void aSuitesSystemPromptAndChecksApplyToTheQuestionsThatItMaps() throws IOException {
        paid.provider.script(request -> MockReply.chat(request, "It is 7 kg."));
        paid.cli.write("mapped/suite.yaml", """
                system: Give units.
                questions: {file: q.csv, prompt: "Weigh {{the item}}", expected: mass}
                checks: [{name: has the unit, contains: ["{{unit}}"]}]
                """);
        paid.cli.write("mapped/q.csv", "The item,mass,unit\n{{unit}},7,kg\nb,7,lb\nc,8,kg\n");

        paid.cli.run("run mapped").expect(0);

        assertThat(paid.provider.requests())
                .extracting(request -> request.body().path("messages").findValuesAsString("content"))
                .contains(List.of("Give units.", "Weigh {{unit}}"));
        assertThat(paid.cli.trials())
                .extracting(trial -> trial.path("status").asString())
                .containsExactly("passed", "failed", "failed");

        paid.cli.write("mapped/q.csv", "The item,mass,unit\n{{unit}},7,kg\nb,7,kg\nc,8,kg\n");
        paid.cli.run("regrade latest").expect(0);
        assertThat(paid.cli.trials())
                .extracting(trial -> trial.path("status").asString())
                .containsExactly("passed", "passed", "failed");
    }

    @Test
    void aJudgeIsGivenWhatIsExpected() throws IOException {
        paid.provider.script(request -> {
            String asked = request.body().toString();
            int mark = asked.lastIndexOf("VERDICT-");
            return MockReply.chat(
                    request,
                    mark < 0
                            ? "No room was left."
                            : asked.substring(mark, mark + 20) + (asked.contains("a full disk") ? ": PASS" : ": FAIL"));
        });
        paid.cli.write("judged.csv", "prompt,expected,match\nWhy?,a full disk,judge\nHow?,a cut cable,judge\n");
        paid.cli.run("run judged.csv").expect(0);
        assertThat(paid.cli.trials())
                .extracting(trial -> trial.path("status").asString())
                .containsExactly("passed", "failed");
    }

    @Test
    void aRegradeFindsQuestionsThatMoved() throws IOException {
        paid.provider.script(request -> MockReply.chat(request, "yes"));
        paid.cli.write("moved.csv", "prompt,expected\na,no\nb,yes\nc,yes\nc,no\n");
        paid.cli.run("run moved.csv --name moved").expect(0);
        paid.cli.write("moved.csv", "prompt,expected\nnew,no\na,yes\nb,yes\nc,yes\nc,no\n");
        for (String command : List.of("regrade moved", "regrade moved --stored")) {
            paid.cli.run(command).expect(0);
            assertThat(paid.cli.trials())
                    .extracting(trial -> trial.path("status").asString())
                    .containsExactly("passed", "passed", "passed", "failed");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            refused | {"A": "x"} | must be text or a list
            reworded | ["yes", "no"] | would ask question '1' differently
            """)
    void anEarlierReleasesSweepOpensThoughItsFileIsNowReadOtherwise(String name, String choices, String cause)
            throws IOException {
        paid.provider.script(request -> MockReply.chat(request, "yes"));
        String row = "{\"prompt\": \"" + name + "\", \"expected\": \"yes\"";
        paid.cli.write(name + ".jsonl", row + "}\n");
        paid.cli
                .run("run " + name + ".jsonl --models small,other --name " + name)
                .expect(0);
        String database = paid.cli.environment.get("SHAKEDOWN_DATABASE_URL");
        TestingDatabase.execute(database, "UPDATE shakedown.sweep SET grading = 1 WHERE name = '" + name + "'");
        TestingDatabase.execute(
                database,
                "UPDATE shakedown.blob SET content = '" + row + ", \"choices\": " + choices + "}' WHERE position('"
                        + name + "' IN content) > 0");

        assertThat(paid.cli.model("small").path("passed").asInt()).isEqualTo(1);
        for (String command : List.of("show %s", "export %s", "compare %1$s:small %1$s:other")) {
            paid.cli.run(command.formatted(name)).expect(0);
        }
        assertThat(paid.cli.run("export " + name + " --format golden").expect(2).err())
                .contains("has no such task");
        for (String command : List.of("resume %s", "regrade %s")) {
            assertThat(paid.cli.run(command.formatted(name)).expect(2).err()).contains(cause, "use 'shakedown run'");
        }
    }

    @Test
    void anInsertedRowFlipsNothing() throws IOException {
        paid.provider.script(request -> MockReply.chat(request, "yes"));
        String rows = "a,yes\nb,no\nc,yes\nc,no\n";
        paid.cli.write("rows.csv", "prompt,expected\n" + rows + "dropped,yes\n");
        paid.cli.run("run rows.csv --name shorter").expect(0);
        paid.cli.write("rows.csv", "prompt,expected\nnew,no\n" + rows);
        paid.cli.run("run rows.csv --name longer").expect(0);
        JsonNode pair = Json.MAPPER
                .readTree(paid.cli
                        .run("compare shorter longer --format json")
                        .expect(0)
                        .out())
                .at("/pairs/0");
        assertThat(pair.path("tasks").asInt()).isEqualTo(4);
        assertThat(pair.path("flipped")).isEmpty();
    }
}
