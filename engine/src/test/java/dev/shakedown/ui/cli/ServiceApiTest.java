package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.ui.web.ApiClient;
import dev.shakedown.util.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Reads the sweep {@code main}: 12 tasks twice, by {@code oracle} and by {@code small}, which gets every third wrong. */
class ServiceApiTest {
    private static PaidModelCli paid;
    private static TestingService service;
    private static ApiClient api;

    @BeforeAll
    static void open(@TempDir Path folder) throws Exception {
        paid = new PaidModelCli(folder);
        paid.questions(12);
        paid.provider.script(request -> PaidModelCli.number(request) % 3 == 0
                ? MockReply.chat(request, "<b>No</b> idea\0")
                : PaidModelCli.right(request));
        paid.cli.run("run cases.jsonl --models noop --name earlier").expect(0);
        paid.cli
                .run("run cases.jsonl --models small oracle --repeats 2 --name main")
                .expect(0);
        service = new TestingService(paid.cli, "serve cases.jsonl");
        api = service.api;
    }

    @AfterAll
    static void close() {
        service.close();
        paid.close();
    }

    @Test
    void itListsWhatCanBeStarted() throws Exception {
        assertThat(all("/suites?limit=2", "name")).contains("cases", "shell", "terraform");
        assertThat(all("/suites?limit=50", "tasks"))
                .as("every shipped suite is read whole")
                .doesNotContain("0");
        assertThat(all("/models?limit=2", "name")).containsExactly("small", "other", "oracle", "sloppy", "noop");
        assertThat(api.get("/suites/cases/tasks?limit=5").path("total").asInt()).isEqualTo(12);
        assertThat(api.ask("/models").text()).doesNotContain(paid.provider.url(), "LAB_KEY");
    }

    @Test
    void anEstimateCountsTrialsAndMoney() throws Exception {
        JsonNode estimate = api.post(
                        "/estimates",
                        "{'suites': ['cases'], 'models': ['small', 'noop'], 'repeats': 3, 'budget_usd': 0.001}")
                .expect(200)
                .json();
        assertThat(estimate.path("trials").asInt()).isEqualTo(72);
        assertThat(estimate.path("likely_usd").asDouble())
                .isBetween(0.001, estimate.path("high_usd").asDouble());
        assertThat(estimate.path("warnings").toString()).contains("budget is below");
        assertThat(api.post("/estimates", "{'suites': ['cases'], 'models': ['other']}")
                        .json()
                        .path("likely_usd")
                        .isNull())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            422 | no suite 'cases.jsonl'      | {'suites': ['cases.jsonl'], 'models': ['noop']}
            422 | no suite 'shell/logs'       | {'suites': ['shell/logs'], 'models': ['noop']}
            422 | no model 'lab/tiny'         | {'suites': ['cases'], 'models': ['lab/tiny']}
            422 | no model 'deepseek_r1'      | {'suites': ['cases'], 'models': ['deepseek_r1']}
            422 | no task 'absent'            | {'suites': ['cases'], 'models': ['noop'], 'tasks': ['absent']}
            422 | needs a price               | {'suites': ['cases'], 'models': ['other'], 'budget_usd': 1}
            400 | unknown field 'base_url'    | {'suites': ['cases'], 'models': ['small'], 'base_url': 'x'}
            400 | 'repeats' must be           | {'suites': ['cases'], 'models': ['noop'], 'repeats': 1.5}
            400 | 'budget_usd' must be        | {'suites': ['cases'], 'models': ['noop'], 'budget_usd': 1e999999999}
            400 | 'models' is missing         | {'suites': ['cases']}
            400 | not valid JSON              | {'suites':
            400 | must be a JSON object       | []
            """)
    void aBadRequestStartsNothing(int status, String detail, String body) throws Exception {
        int before = api.get("/sweeps").path("total").asInt();
        assertThat(api.post("/sweeps", body).expect(status).detail()).contains(detail);
        assertThat(api.get("/sweeps").path("total").asInt()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "404, /sweeps/absent",
        "404, /sweeps/main/trials/2-0-1",
        "404, /sweeps/main/trials/0-0-1/artifact?name=absent",
        "404, /suites/absent/tasks",
        "404, /absent",
        "400, /sweeps/main/trials/first",
        "400, /sweeps?limit=501",
        "400, /sweeps?q=%00",
        "400, /sweeps/main/trials?cursor=x",
        "400, /sweeps/main/trials?status=won",
        "400, /sweeps/main/report?format=pdf",
        "400, /events",
        "400, /sweeps?staus=running",
        "400, /sweeps/main/summary?model=small",
        "422, /sweeps/main/trials?model=absent",
        "422, /comparisons?baseline_sweep=main&baseline_model=small",
        "405, /estimates"
    })
    void aBadQuestionIsAProblem(int status, String path) throws Exception {
        api.ask(path).expect(status);
    }

    @Test
    void sweepsAreFilteredAndPaged() throws Exception {
        assertThat(all("/sweeps?limit=1", "name")).containsSubsequence("main", "earlier");
        assertThat(all("/sweeps?q=EARL", "name")).containsExactly("earlier");
        assertThat(all("/sweeps?model=small&status=finished", "name")).containsExactly("main");
        assertThat(all("/sweeps?status=running", "name")).isEmpty();
        JsonNode sweep = api.get("/sweeps/main");
        assertThat(sweep.path("counts").toString())
                .isEqualTo("{\"passed\":40,\"failed\":8,\"errors\":0,\"skipped\":0}");
        assertThat(sweep.path("spent_usd").asDouble()).isEqualTo(0.00336);
    }

    @Test
    void trialsAreFilteredAndPagedInBothOrders() throws Exception {
        List<String> byPosition = all("/sweeps/main/trials?limit=7", "id");
        assertThat(byPosition).hasSize(48).startsWith("0-0-1", "0-0-2", "0-1-1").doesNotHaveDuplicates();
        assertThat(all("/sweeps/main/trials?limit=7&order=recent", "id"))
                .containsExactlyInAnyOrderElementsOf(byPosition);
        assertThat(all("/sweeps/main/trials?limit=3&cause=wrong_result&suite=cases", "model"))
                .hasSize(8)
                .containsOnly("small");
        String task = api.get("/sweeps/main/trials/0-2-1").path("task").asString();
        assertThat(all("/sweeps/main/trials?task=" + task + "&status=passed", "id"))
                .containsExactly("1-2-1", "1-2-2");
        assertThat(api.get("/sweeps/main/trials?model=oracle&limit=1")
                        .path("total")
                        .asInt())
                .isEqualTo(24);
    }

    @Test
    void aTrialHasItsConversationChecksAndAnalysis() throws Exception {
        JsonNode trial = api.get("/sweeps/main/trials/0-2-1");
        assertThat(trial.at("/messages/1/parts/0/text").asString()).isEqualTo("<b>No</b> idea\0");
        assertThat(trial.at("/messages/1/reply/usage/input_tokens").asInt()).isEqualTo(100);
        assertThat(trial.at("/result/checks/0/passed").asBoolean(true)).isFalse();
        assertThat(trial.at("/result/analysis/cause").asString()).isEqualTo("wrong_result");
    }

    @Test
    void theSumsAgreeWithTheCommandLine() throws Exception {
        String printed = paid.cli.run("report main --format json").expect(0).out();
        assertThat(api.ask("/sweeps/main/report").expect(200).text()).isEqualTo(printed);
        JsonNode summary = api.get("/sweeps/main/summary");
        assertThat(summary.at("/models/1/ci95"))
                .isEqualTo(Json.MAPPER.readTree(printed).at("/models/1/ci95"));
        assertThat(api.ask("/sweeps/main/report?format=trials").text())
                .isEqualTo(paid.cli.run("export main").out());
        for (String format : List.of("table", "markdown", "html", "csv", "junit")) {
            ApiClient.Answer report =
                    api.ask("/sweeps/main/report?format=" + format).expect(200);
            assertThat(report.header("Content-Disposition")).startsWith("attachment");
            assertThat(report.text()).contains("small");
            assertThat(report.text().startsWith("\uFEFF")).isEqualTo(format.equals("csv"));
        }
        JsonNode buckets = api.get("/sweeps/main/timeline").path("buckets");
        assertThat(buckets.valueStream()
                        .mapToInt(bucket -> bucket.path("trials").asInt())
                        .sum())
                .isEqualTo(48);
    }

    @Test
    void theGridFailuresAndComparisonsShowWhereAModelFails() throws Exception {
        assertThat(all("/sweeps/main/grid?limit=5", "position")).hasSize(12).doesNotHaveDuplicates();
        assertThat(all("/sweeps/main/grid?limit=1&q=2", "position")).containsExactly("1", "11");
        assertThat(api.get("/sweeps/main/grid").at("/items/2/cells").findValuesAsString("failed"))
                .containsExactly("2", "0");
        JsonNode failures = api.get("/sweeps/main/failures");
        assertThat(failures.path("trials").asInt()).isEqualTo(8);
        assertThat(api.get("/sweeps/main/trials/"
                                + failures.at("/groups/0/example/id").asString())
                        .path("status")
                        .asString())
                .isEqualTo("failed");
        JsonNode pair = api.get(
                        "/comparisons?baseline_sweep=earlier&baseline_model=noop&candidate_sweep=main&candidate_model=small")
                .at("/pairs/0");
        assertThat(pair.path("verdict").asString()).isEqualTo("better");
        assertThat(pair.path("flipped")).hasSize(8);
    }

    @Test
    void aRegradeShowsThroughWhatWasRemembered() throws Exception {
        Path file = paid.cli.write("edited.jsonl", "{\"id\": \"a\", \"prompt\": \"Say it.\", \"expected\": \"one\"}");
        paid.cli.run("run edited.jsonl --models oracle --name edited").expect(0);
        assertThat(api.get("/sweeps/edited/summary").at("/models/0/passed").asInt())
                .isEqualTo(1);
        Files.writeString(file, Files.readString(file).replace("one", "two"));
        paid.cli.run("regrade edited").expect(0);
        assertThat(api.get("/sweeps/edited/summary").at("/models/0/passed").asInt())
                .isZero();
        paid.cli.run("delete edited").expect(0);
        api.ask("/sweeps/edited/summary").expect(404);
    }

    /** One field of every item, over all pages. */
    private static List<String> all(String path, String field) throws Exception {
        List<String> values = new ArrayList<>();
        for (JsonNode page = api.get(path);
                ;
                page = api.get(path + "&cursor=" + page.path("next").asString())) {
            page.path("items").forEach(item -> values.add(item.path(field).asString()));
            if (page.path("next").isNull()) {
                return values;
            }
        }
    }
}
