package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelVariantsTest {
    private static PaidModelCli paid;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        paid.questions(1);
        Files.writeString(
                folder.resolve("shakedown.yaml"),
                "variants: {terse: {system_prompt: Be brief.}}\njudge: small\n",
                StandardOpenOption.APPEND);
        paid.cli.write("judged.csv", "prompt,expected,match\nWhy?,a full disk,judge\n");
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    private static List<String> rows() {
        return paid.cli
                .report()
                .path("models")
                .valueStream()
                .map(model -> model.path("model").asString())
                .toList();
    }

    @Test
    void eachCombinationIsARowWhoseParametersAreSent() {
        int before = paid.requests();
        paid.cli
                .run("run cases.jsonl --models small oracle --vary terse,default --vary temperature=0,0.5")
                .expect(0);
        paid.cli.run("extend latest --models lab/big+terse+temperature=1").expect(0);

        assertThat(rows())
                .containsExactly(
                        "small+terse+temperature=0",
                        "small+terse+temperature=0.5",
                        "small+temperature=0",
                        "small+temperature=0.5",
                        "oracle",
                        "lab/big+terse+temperature=1");
        assertThat(paid.provider.requests().stream().skip(before).map(MockProvider.Sent::body))
                .extracting(body -> body.path("model").asString() + " " + body.path("temperature") + " "
                        + body.toString().contains("Be brief.") + " "
                        + body.path("max_tokens").asInt(0))
                .containsExactlyInAnyOrder(
                        "tiny 0 true 20", "tiny 0.5 true 20", "tiny 0 false 20", "tiny 0.5 false 20", "big 1 true 0");
        paid.cli
                .run("compare latest:small+temperature=0 latest:small+terse+temperature=0")
                .expect(0);
    }

    @Test
    void theApiVariesTheModelsOnOffer() throws Exception {
        try (TestingService service = new TestingService(paid.cli, "serve cases.jsonl")) {
            service.api
                    .post(
                            "/sweeps",
                            "{'suites': ['cases'], 'models': ['small'], 'vary': ['reasoning_effort=low,high']}")
                    .expect(201);
            Eventually.holds(() -> paid.cli.trials().size() == 2);
            assertThat(service.api
                            .post("/sweeps", "{'suites': ['cases'], 'models': ['small'], 'vary': ['long']}")
                            .expect(422)
                            .detail())
                    .contains("unknown variant 'long'");
        }
        assertThat(rows()).containsExactly("small+reasoning_effort=low", "small+reasoning_effort=high");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cases.jsonl --vary ters                              | did you mean 'terse'?
            cases.jsonl --vary temprature=0,1                    | did you mean 'temperature'?
            cases.jsonl --vary temperature=hot                   | 'temperature' must be a number
            cases.jsonl --vary temperature=0,                    | needs a number or a word
            cases.jsonl --vary system_prompt=Hi                  | needs a name under 'variants'
            cases.jsonl --vary temperature=0 --vary temperature=1 | is varied twice
            cases.jsonl --vary terse --models oracle             | only a provider's model
            judged.csv --models small+terse other                | would judge both itself and its rivals
            """)
    void aMistakeIsNamedBeforeAnyCall(String arguments, String message) {
        int before = paid.requests();
        assertThat(paid.cli.run("run " + arguments).expect(2).err()).contains(message);
        assertThat(paid.requests()).isEqualTo(before);
    }
}
