package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Every format of a sweep whose tasks have levels. */
class LevelReportsTest {
    private static TestingCli cli;

    @BeforeAll
    static void sweep(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        LevelledQuestions.write(cli);
        cli.write(
                "shakedown.yaml",
                "models:\n"
                        + LevelledQuestions.model(cli, "fading", 12, 10, 9, 5, 2, 1)
                        + LevelledQuestions.model(cli, "flat", 6, 6, 6, 6, 6, 6)
                        + LevelledQuestions.model(cli, "cut", 12, 12, 12)
                        + LevelledQuestions.model(cli, "once", 9));
        cli.run("run levels.jsonl --models noop fading flat cut once oracle").expect(0);
    }

    @Test
    void theFormatsForPeopleGiveTheFigureOrSayWhyThereIsNone() {
        for (String format : new String[] {"table", "markdown", "html"}) {
            String words = report("--format " + format)
                    .replaceAll("<[^>]*>|\\||\\((scripted|recorded)\\)", " ")
                    .replaceAll("\\s+", " ");
            assertThat(words)
                    .as(format)
                    .contains(
                            "fading 3.8 3.2 to 4.3",
                            "oracle above 6 6.0 or higher",
                            "noop below 1 1.0 or lower",
                            "cut above 3 3.0 or higher",
                            "flat none no clear fall with the level",
                            "once none graded at fewer than two levels",
                            "fading 100.0% (76-100) 83.3% (55-95) 75.0% (47-91) 41.7% (19-68)",
                            "once 75.0% (47-91) - - - - -");
        }
    }

    @Test
    void theFormatsForProgramsHaveANumberOnlyWhereThereIsAnEstimate() {
        assertThat(cli.model("fading").at("/half_pass/level").asDouble()).isBetween(3.7, 3.8);
        assertThat(cli.model("oracle").path("half_pass").toString())
                .startsWith("{\"kind\":\"above\",\"level\":null,\"ci95\":[6.0,null],\"text\":\"above 6\"");
        assertThat(report("--format csv --by level"))
                .startsWith("level,tasks,model,")
                .containsPattern(
                        "\n4,12,fading,\\w+,5,7,0,0,0.41\\d+,[\\d.,]+,estimated,3.7\\d+,3.2\\d+,4.[23]\\d+\r?\n")
                .containsPattern("\n4,12,cut,\\w+,0,0,0,12,,0.0,1.0,above,,3.0,\r?\n");
        assertThat(report("--format csv --by model"))
                .contains(",half_pass_kind,half_pass_level,half_pass_low,half_pass_high")
                .containsPattern("\nnoop,.*,below,,,1.0\r?\n");
        assertThat(report("--format junit"))
                .contains("\"level_4_pass_rate\" value=\"41.7%\"", "\"half_pass_ci95\" value=\"3.2 to 4.3\"");
    }

    @Test
    void oneLevelHasOnlyItsRateAndNoLevelNothing(@TempDir Path folder) throws IOException {
        TestingCli own = new TestingCli(folder);
        own.write("mixed.jsonl", """
                {"id": "a", "prompt": "Say 1.", "expected": 1, "tags": ["level-10"]}
                {"id": "b", "prompt": "Say 2.", "expected": 2, "tags": ["level-9", "level-10"]}
                {"id": "c", "prompt": "Say 3.", "expected": 3, "tags": ["level-0", "level-1.5", "level-99999999999"]}
                {"id": "d", "prompt": "Say 4.", "expected": 4, "tags": ["Level-02"]}
                """);

        assertThat(own.run("run mixed.jsonl --models oracle --tasks a b c")
                        .expect(0)
                        .out())
                .contains("Level 10")
                .doesNotContain("Half-pass", "Level 9");
        assertThat(own.model("oracle").path("half_pass").isNull()).isTrue();
        assertThat(own.run("run mixed.jsonl --models oracle --tasks c")
                        .expect(0)
                        .out())
                .doesNotContain("Level");
        assertThat(own.run("report latest --by level").expect(0).err()).contains("a tag such as level-1");

        own.run("run mixed.jsonl --models oracle").expect(0);
        JsonNode levels = own.report().path("levels");
        assertThat(levels.findValuesAsString("level")).containsExactly("2", "10");
        assertThat(levels.findValuesAsString("tasks")).containsExactly("1", "2");
    }

    private static String report(String options) {
        return cli.run("report latest " + options).expect(0).out();
    }
}
