package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Seeded;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Three sweeps of 20 questions. The first is flaky, the second is never passed, and the last twelve are failed from the
 * third sweep on, in which the third is edited too.
 */
class HistoryTest {
    private static PaidModelCli paid;
    private static TestingCli cli;

    @BeforeAll
    static void sweeps(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        cli.write("extra.csv", "prompt,expected\n99 is the number,99\n");
        sweep("cases.jsonl --name one", "", number -> number != 2);
        sweep("cases.jsonl extra.csv --name two", "", number -> number > 2);
        sweep("cases.jsonl --name three", " now", number -> number > 2 && number <= 8);
    }

    private static void sweep(String arguments, String edit, IntPredicate passes) throws IOException {
        cli.write(
                "cases.jsonl",
                Seeded.numbered(
                        20,
                        index -> "{\"id\": \"q%1$d\", \"prompt\": \"%1$d is it%2$s\", \"expected\": %1$d}\n"
                                .formatted(index + 1, index == 2 ? edit : "")));
        paid.provider.script(request -> passes.test(PaidModelCli.number(request))
                ? PaidModelCli.right(request)
                : MockReply.chat(request, "No."));
        cli.run("run " + arguments + " --models small oracle").expect(0);
    }

    @AfterAll
    static void stop() {
        paid.close();
    }

    private static JsonNode history(String arguments) {
        return Json.MAPPER.readTree(
                cli.run("history " + arguments + " --format json").expect(0).out());
    }

    @Test
    void eachSweepHasTheReportsFiguresOnThisSuiteAloneAndOnlyARealChangeIsMarked() {
        JsonNode sweeps = history("cases").at("/models/1/sweeps");

        assertThat(sweeps.findValuesAsString("pass_rate")).containsExactly("0.95", "0.9", "0.3");
        assertThat(sweeps.findValuesAsString("cost_usd")).containsExactly("0.0028", "0.0028", "0.0028");
        assertThat(sweeps.at("/2/ci95")).isEqualTo(cli.model("small").path("ci95"));
        assertThat(sweeps.findValuesAsString("verdict")).containsExactly("undecided", "worse");
        assertThat(sweeps.findValues("tasks_edited")).hasToString("[[], [\"q3\"]]");
        assertThat(sweeps.findValuesAsString("tasks_added")).containsOnly("0");
        assertThat(cli.run("history ./cases.jsonl").expect(0).out())
                .containsSubsequence(
                        "3 sweeps", "small", "three", "30.0%", "worse -60.0", "1 edited (q3)", "Flaky tasks", "q1");
    }

    @Test
    void aRegressionMakesNoTaskFlakyAndAnEditedTaskStartsAfresh() {
        JsonNode tasks = history("cases").path("tasks");

        assertThat(tasks.path("flaky").findValuesAsString("task")).containsExactly("q1");
        assertThat(tasks.path("passed_by_none").findValuesAsString("task")).containsExactly("q2");
        assertThat(tasks.path("passed_by_all").findValuesAsString("task"))
                .containsExactly("q3", "q4", "q5", "q6", "q7", "q8");
        assertThat(tasks.path("passed_by_all").findValuesAsString("graded")).startsWith("1", "3");
    }

    @Test
    void itCanBeNarrowedAndSaysWhatItDoesNotKnow() {
        assertThat(history("cases --models small --last 2").findValuesAsString("name"))
                .containsExactly("two", "three");
        assertThat(cli.run("history cases --last 1 --format markdown").expect(0).out())
                .contains("1 sweep, of 3", "No task is flaky");
        assertThat(cli.run("history casse").expect(2).err()).contains("did you mean 'cases'");
        assertThat(cli.run("history cases --models smal").expect(2).err()).contains("did you mean 'small'");
    }

    @Test
    void listsAndTheApiSayTheSame() throws Exception {
        assertThat(cli.run("list sweeps").out())
                .containsSubsequence("small 30.0%, oracle (scripted) 100.0%", "small 95.0%");
        try (TestingService service = new TestingService(cli, "serve")) {
            assertThat(service.api.get("/suites/cases/history")).isEqualTo(history("cases"));
            assertThat(service.api.get("/suites/cases/history?model=small&last=2"))
                    .isEqualTo(history("cases --models small --last 2"));
            assertThat(service.api
                            .get("/sweeps")
                            .at("/items/0/pass_rates/0/pass_rate")
                            .asDouble())
                    .isEqualTo(0.3);
            service.api.ask("/suites/casse/history").expect(404);
            service.api.ask("/suites/cases/history?last=0").expect(400);
        }
    }

    @Test
    void dataSetsThatOnlyShareTheirFilesNameHaveAHistoryEach(@TempDir Path folder) throws IOException {
        TestingCli own = new TestingCli(folder);
        own.write("sums/test.csv", "prompt,expected\n1+1,2\n");
        own.write("moved/test.csv", "prompt,expected\n1+1,2\n1+2,3\n");
        own.write("cities/test.csv", "prompt,expected\nThe capital of France,Paris\n");
        for (String set : List.of("sums", "moved", "cities")) {
            own.run("run %1$s/test.csv --models oracle --name of-%1$s".formatted(set))
                    .expect(0);
        }

        assertThat(own.run("history sums/test.csv").expect(0).out())
                .containsSubsequence("sums/test.csv: 2 sweeps", "of-sums", "of-moved", "Left out", "cities/test.csv")
                .doesNotContain("of-cities");
        assertThat(own.run("history test").expect(0).out()).contains("cities/test.csv: 1 sweep");
    }
}
