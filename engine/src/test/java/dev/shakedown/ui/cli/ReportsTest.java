package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** Every format of one sweep, in which {@code small} passes four tasks twice, once, never, and not at all for errors. */
class ReportsTest {
    private static final String MARKUP = "=1+1 <img src=x> ]]> \"a\",b | [c](http://d) \u001b[2J\u009b\0\uffff\r\nend";

    private static TestingCli cli;

    @BeforeAll
    static void sweep(@TempDir Path folder) throws IOException {
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            cli = paid.cli;
            AtomicBoolean asked = new AtomicBoolean();
            paid.provider.script(request -> switch (PaidModelCli.number(request)) {
                case 11 -> PaidModelCli.right(request);
                case 12 -> asked.getAndSet(true) ? PaidModelCli.right(request) : MockReply.chat(request, "-5");
                case 13 -> MockReply.chat(request, MARKUP);
                default -> MockReply.error(500, "server_error", "down");
            });
            task("a/always", 11, "[easy]");
            task("a/sometimes", 12, "[easy, '<u>']");
            task("b/never", 13, "['<u>']");
            task("b/broken", 14, "[]");
            cli.run("run ./a ./b --models small oracle --repeats 2 --name </title><i>")
                    .expect(3);
        }
    }

    private static void task(String path, int number, String tags) throws IOException {
        cli.write(path + "/task.yaml", """
                prompt: %d is the number. %s
                tags: %s
                solution: "%1$d"
                checks: [{name: says %1$d, contains: "%1$d"}, {name: polite, contains: It is, decides: false}]
                """.formatted(number, "Say it. ".repeat(20), tags));
    }

    private static String report(String options) {
        String report = cli.run("report latest " + options).expect(0).out();
        assertThat(report).doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
        return report;
    }

    private static List<Map<String, String>> csv(String options) {
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(report("--format csv" + options))
                .readAll();
    }

    @Test
    void jsonHasTheStatisticsAndEveryBreakdown() {
        JsonNode report = Json.MAPPER.readTree(report("--format json"));
        JsonNode small = report.at("/models/1");
        assertThat(small.path("pass_rate").asDouble()).isEqualTo(0.5);
        assertThat(small.path("first_try_rate").asDouble()).isEqualTo(0.5);
        assertThat(small.path("error_rate").asDouble()).isEqualTo(0.25);
        assertThat(small.path("pass_rate_range")).hasToString("[0.375,0.625]");
        assertThat(small.at("/pass_at_k/2").asDouble()).isCloseTo(2.0 / 3, within(1e-12));
        assertThat(small.at("/pass_hat_k/2").asDouble()).isCloseTo(1.0 / 3, within(1e-12));
        assertThat(small.path("cost_per_pass_usd").asDouble())
                .isCloseTo(small.path("cost_usd").asDouble() / 3, within(1e-9));
        assertThat(small.at("/scores/polite").asDouble()).isEqualTo(0.5);
        assertThat(report.path("suites").valueStream().map(ReportsTest::part)).containsExactly("a 2 0.75", "b 2 0.0");
        assertThat(report.path("tags").valueStream().map(ReportsTest::part))
                .containsExactly("<u> 2 0.25", "easy 2 0.75");
        assertThat(report.path("tasks")
                        .valueStream()
                        .map(task -> task.path("task").asString() + " " + task.at("/models/0/pass_rate")))
                .containsExactlyInAnyOrder("always 1.0", "sometimes 0.5", "never 0.0", "broken null");
    }

    private static String part(JsonNode part) {
        return part.path("name").asString() + " " + part.path("tasks") + " " + part.at("/models/1/pass_rate");
    }

    @Test
    void latencyIsOfTheGradedTrials() {
        double[] times = cli.trials().stream()
                .filter(trial -> trial.path("model").asString().equals("small")
                        && !trial.path("status").asString().equals("error"))
                .mapToDouble(trial -> trial.path("model_ms").asDouble())
                .sorted()
                .toArray();
        JsonNode latency = cli.model("small").path("latency_ms");
        assertThat(latency.path("p50").asDouble()).isCloseTo((times[2] + times[3]) / 2, within(0.51));
        assertThat(latency.path("p90").asDouble()).isCloseTo((times[4] + times[5]) / 2, within(0.51));
    }

    @Test
    void theTableShowsTheBreakdownThatIsAskedFor() {
        assertThat(report("--format table"))
                .containsSubsequence("pass@2", "pass^2", "Cost per pass", "By suite", "between 37.5% and 62.5%");
        assertThat(report("--by task")).containsPattern("b/broken +2/2 +2 errors");
        assertThat(report("--by tag")).containsPattern("easy +2 +100.0% \\(34-100\\) +75.0%");
        assertThat(cli.run("report latest --by task --format junit").expect(2).err())
                .contains("--by goes with");
    }

    @Test
    void aSpreadsheetFindsNoFormula() {
        List<Map<String, String>> trials = csv("");
        assertThat(trials).hasSize(16);
        assertThat(trials)
                .extracting(trial -> trial.get("answer"))
                .contains("-5", "'=1+1 <img src=x> ]]> \"a\",b | [c](http://d) \\u001b[2J\\u009b\\u0000\uffff\nend");
        assertThat(trials.getFirst()).containsEntry("score:polite", "1.0").containsEntry("cost_usd", "0.00014");
        assertThat(csv(" --by model").get(1))
                .containsEntry("range_high", "0.625")
                .containsEntry("score:polite", "0.5");
        assertThat(csv(" --by suite").get(1)).containsEntry("model", "small").containsEntry("pass_rate", "0.75");
        assertThat(csv(" --by task")).hasSize(8);
    }

    @Test
    void junitIsWellFormedAndItsCountsAgree() throws Exception {
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(report("--format junit"))));
        Map<String, String> expected = Map.of(
                "count(//testcase)", "16",
                "/testsuites/@tests", "16",
                "//testsuite[@name='small']/@failures", "3",
                "count(//testsuite[@name='small']//failure)", "3",
                "//testsuite[@name='small']/@errors", "2",
                "count(//error[@type='unavailable'])", "2",
                "count(//testsuite[@name='oracle (scripted)']/testcase[not(*)])", "8",
                "contains(//testcase[@name='never:small:1']/failure, '<img src=x> ]]>')", "true");
        for (Map.Entry<String, String> query : expected.entrySet()) {
            assertThat(XPathFactory.newInstance().newXPath().evaluate(query.getKey(), xml))
                    .as(query.getKey())
                    .isEqualTo(query.getValue());
        }
    }

    @Test
    void markdownAndHtmlKeepMarkupAsText() throws IOException {
        assertThat(report("--format markdown"))
                .contains("| small | 50.0% |", "## By tag", "&lt;img src=x&gt;", "pass@2")
                .doesNotContain("<");
        assertThat(report("--out report.html")).isEmpty();
        assertThat(Files.readString(cli.folder.resolve("report.html")))
                .containsSubsequence("Leaderboard", "<svg", "Failure causes", "wrong_result", "class=\"heat\"", "1/2")
                .contains("&lt;/title&gt;&lt;i&gt;", "&lt;img src=x&gt;", "&lt;u&gt;")
                .doesNotContain("<img", "<u>", "<script", "<link", "href=", "url(", "NaN");
    }
}
