package dev.shakedown.results.dotai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code analyze PATH}, on made-up records of a test run from 10:00 to 10:20. */
class RecordReviewTest {
    private static final Instant START = Instant.parse("2025-10-14T10:00:00Z");
    private static final String MANUAL = "remediate_manual_analyze";
    private static final String EMPTY = "\"\"";
    private static final String NOTE =
            "{\"failure_type\":\"timeout\",\"failure_reason\":\"theirs\",\"time_to_failure\":1200000}";
    private static final String TIMED_OUT = "<failure type='Error' message='Test timed out in 1200000ms.'/>";
    private static final String WRONG = "<failure type='AssertionError' message='expected false to be true'/>";

    private static TestingCli cli;

    private Path folder;

    @BeforeAll
    static void start(@TempDir Path home) {
        cli = new TestingCli(home);
    }

    @BeforeEach
    void setUp(@TempDir Path own) throws IOException {
        folder = own;
        Files.createDirectories(folder.resolve("data/sub"));
        Files.createDirectories(folder.resolve("debug"));
    }

    @Test
    void everyShapeIsReadAndAMalformedFileIsNamedAndPassedOver() throws IOException {
        record(MANUAL, "m1", 1, "Fine.", EMPTY);
        record(MANUAL, "m1", 2, "Fine.", NOTE);
        record(MANUAL, "m2", 3, "Fine.", Json.write(NOTE.replace("1200000", "\"1200000\"")));
        record(MANUAL, "m2", 4, "Error during investigation: Not Found", EMPTY);
        record(MANUAL, "m2", 5, "Error: ImagePullBackOff means that the tag is wrong.", EMPTY);
        Files.writeString(folder.resolve("data/broken.jsonl"), "{\"input\": ");
        Files.writeString(folder.resolve("data/foreign.jsonl"), "[1]");

        TestingCli.Result result = cli.run("analyze " + folder.resolve("data")).expect(0);

        assertThat(result.err()).contains("broken.jsonl:1: is not JSON", "foreign.jsonl: is not a dot-ai record");
        assertThat(result.out())
                .contains("Read 5 records; 3 failed. Passed over 2 malformed files.")
                .containsPattern("m1 +2 +1 +1 +0 +0 +0 +0")
                .containsPattern("m2 +3 +2 +1 +0 +0 +1 +0")
                .containsSubsequence(
                        "Failures of m1", "after 20m00s] theirs", "Failures of m2", "after 20m00s] theirs");
    }

    @Test
    void caseALeavesAnAnalysisAlone() throws IOException {
        record(MANUAL, "m1", 1, "Fine.", Json.write(NOTE));
        tests(TIMED_OUT, "");

        assertThat(settle()).contains("A, left", "No changes.");
    }

    @Test
    void caseBFillsInTheFailedTestsRecordAndKeepsAllElse() throws IOException {
        Path own = record(MANUAL, "m1", 2, "Fine.", EMPTY);
        Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rw-r-----"));
        record("remediate_automatic_analyze_execute", "m1", 3, "Of the test that passed.", EMPTY);
        record("policy_triggers_step", "m1", 4, "Of another tool.", EMPTY);
        record(MANUAL, "m1", 90, "Of a later run.", EMPTY);
        record(MANUAL, "m2", -90, "Of an earlier run.", EMPTY);
        tests(WRONG, "");
        Map<Path, String> expected = contents();

        assertThat(settle()).contains("B, filled in");

        JsonNode note = note(own);
        assertThat(note.path("failure_type").asString()).isEqualTo("error");
        assertThat(note.path("failure_reason").asString())
                .startsWith("capability: ")
                .contains("expected false");
        assertThat(note.path("time_to_failure").asLong()).isEqualTo(1_200_000);
        expected.put(own, expected.get(own).replace("\"failure_analysis\":\"\"", "\"failure_analysis\":" + note));
        assertThat(contents()).isEqualTo(expected);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aDebugFileShowsWorkWithNoAnswer() throws IOException {
        Path own = record(MANUAL, "m1", 2, "Let me look.", EMPTY);
        debug("remediate-investigation-raw", "_response.md", "**result.text**: [EMPTY]\n\n**Steps (6)**:\n");
        tests(WRONG, "");
        settle();

        assertThat(note(own).path("failure_reason").asString())
                .startsWith("formatting: the model made 3 tool calls in 6 steps and gave no final text.")
                .contains("remediate-investigation-raw_response.md");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Error during it: rate limit  | AssertionError | expected 1 to be 2             | error          | api
            Error during it: prompt is too long | AssertionError | expected 1 to be 2      | error          | context_limit
            Request timeout after 100ms  | Error          | Test timed out in 1200000ms.   | timeout        | timeout
            Fine.                        | Error          | Command failed: kubectl get    | infrastructure | infrastructure
            Fine.                        | Error          | Hook timed out in 10000ms.     | infrastructure | infrastructure
            Fine.                        | SyntaxError    | Unexpected end of JSON input   | error          | formatting
            Fine.                        | AssertionError | expected timeout to be 30      | error          | capability
            """)
    void onlyATimeoutThatNoRecordShowsGetsANewOne(
            String output, String kind, String message, String type, String category) throws IOException {
        Path own = record(MANUAL, "m1", 2, output, EMPTY, output.equals("Fine.") ? 5 : 0);
        tests("<failure type='" + kind + "' message='" + message + "'/>", "");
        settle();

        assertThat(contents()).containsOnlyKeys(own);
        assertThat(note(own).path("failure_type").asString()).isEqualTo(type);
        assertThat(note(own).path("failure_reason").asString()).startsWith(category + ": ");
    }

    @Test
    void caseCMakesARecordForATimeoutThatLeftNone() throws IOException {
        record("remediate_automatic_analyze_execute", "m1", 3, "Of the test that passed.", EMPTY);
        debug("remediate-investigation", "_prompt.md", "Why?");
        tests(TIMED_OUT, "");

        assertThat(settle()).contains("C, synthetic record");

        Path made = folder.resolve("data/sub/" + MANUAL + "_vercel_m1_2025-10-14_102000000Z.jsonl");
        assertThat(contents()).hasSize(2).containsKey(made);
        assertThat(contents().get(made)).contains("\"synthetic\":true", "\"total_tokens\":0", "got no response");
        assertThat(note(made).path("failure_type").asString()).isEqualTo("timeout");
    }

    @Test
    void caseDMakesOneForATimeoutAfterAGoodReplyThoughAnEarlierCallFailed() throws IOException {
        record(MANUAL, "m1", 1, "Error: overloaded", EMPTY, 0);
        Path good = record(MANUAL, "m1", 2, "Fine.", EMPTY);
        tests(TIMED_OUT, "");
        Map<Path, String> before = contents();

        assertThat(settle()).contains("D, synthetic record");
        assertThat(contents()).hasSize(3).containsAllEntriesOf(before);
        assertThat(contents().values())
                .anyMatch(text -> text.contains("after the model's reply in " + good.getFileName()));
    }

    @Test
    void twoTestsThatTimeOutTogetherGetARecordEach() throws IOException {
        tests(TIMED_OUT, TIMED_OUT);
        assertThat(analyze("").expect(1).out()).contains("name it with --model");

        analyze(" --model a/b --write").expect(0);
        assertThat(settle()).contains("No changes.");
        assertThat(contents().keySet())
                .extracting(file -> file.getFileName().toString().split("_2025", -1)[0])
                .containsExactly("remediate_automatic_analyze_execute_vercel_a_b", MANUAL + "_vercel_a_b");
    }

    @Test
    void anApiFailureWithNoRecordIsAnErrorAndGetsNone() throws IOException {
        record("policy_triggers_step", "m1", 4, "Fine.", EMPTY);
        tests("<failure type='Error' message='API error: 429 Too Many Requests'/>", WRONG);

        assertThat(analyze(" --write").expect(1).out())
                .containsSubsequence("ERROR: an API failure has no record", "no record: ", "No changes.");
        assertThat(contents()).hasSize(1);
    }

    @Test
    void duplicateSyntheticRecordsGoAndRealOnesNever() throws IOException {
        List<Path> kept = List.of(
                synthetic(MANUAL, 19),
                synthetic(MANUAL, 300),
                synthetic("policy_triggers_step", 19),
                record(MANUAL, "m1", 1, "Fine.", NOTE),
                record(MANUAL, "m1", 2, "Fine.", NOTE));
        synthetic(MANUAL, 20);

        cli.run("analyze " + folder.resolve("data")).expect(0);
        assertThat(contents()).hasSize(6);
        cli.run("analyze " + folder.resolve("data") + " --write").expect(0);
        assertThat(contents()).containsOnlyKeys(kept);
    }

    @Test
    void aSyntheticRecordGoesIfARealOneOfItsRunShowsTheTimeout() throws IOException {
        Path real = record(MANUAL, "m1", 2, "Fine.", NOTE);
        Path extra = synthetic(MANUAL, 19);
        tests(TIMED_OUT, "");
        Path report = folder.resolve("junit.xml");
        Files.writeString(report, Files.readString(report).replaceAll("timestamp='[^']*'", ""));
        settle();
        assertThat(contents()).as("with no times, they may be of two runs").containsOnlyKeys(real, extra);

        tests(TIMED_OUT, "");
        settle();
        assertThat(contents()).containsOnlyKeys(real);
    }

    @Test
    void vitestsTimestampIsTheEndOfItsRun() throws IOException {
        Path own = record(MANUAL, "m1", 2, "Fine.", EMPTY);
        Path next = record(MANUAL, "m1", 25, "Of the next run.", EMPTY);
        tests(WRONG, "");
        Path report = folder.resolve("junit.xml");
        Files.writeString(
                report,
                Files.readString(report)
                        .replace("<testsuites", "<testsuites name='vitest tests' time='1200'")
                        .replace("10:00:00", "10:20:00"));
        settle();

        assertThat(note(own).isObject()).isTrue();
        assertThat(note(next)).hasToString(EMPTY);
    }

    @ParameterizedTest
    @CsvSource({
        "2025-10-14T10:00:00",
        "2025-10-14 10:00:00.000Z",
        "2025-10-14T12:00:00+02:00",
        "2025-10-14T04:30:00-0530"
    })
    void aTimeIsReadHoweverItsZoneIsWritten(String text) {
        assertThat(JavaScriptTimes.parse(text)).contains(START);
    }

    @Test
    void whatIsUnclearIsRefused() throws IOException {
        Path first = record(MANUAL, "m1", 2, "Fine.", EMPTY);
        Path second = record(MANUAL, "m2", 3, "Fine.", EMPTY);
        tests(WRONG, "");
        assertThat(analyze(" --write").expect(2).err()).contains("several models", "m1, m2", "--model");

        analyze(" --model m1 --write").expect(0);
        assertThat(note(first).isObject()).isTrue();
        assertThat(note(second)).hasToString(EMPTY);

        for (String text : List.of("<testsuite>", "<html/>", "<!DOCTYPE testsuite []><testsuite/>")) {
            Files.writeString(folder.resolve("junit.xml"), text);
            assertThat(analyze("").expect(2).err()).contains("junit.xml", "is not JUnit XML");
        }
    }

    /** Checks that only {@code --write} writes, and only the first time. Returns what it showed. */
    private String settle() throws IOException {
        Map<Path, String> before = contents();
        String shown = analyze("").expect(0).out();
        assertThat(contents()).isEqualTo(before);
        assertThat(analyze(" --write").expect(0).out()).isEqualTo(shown);
        Map<Path, String> after = contents();
        assertThat(analyze(" --write").expect(0).out()).contains("No changes.");
        assertThat(contents()).isEqualTo(after);
        return shown;
    }

    private TestingCli.Result analyze(String options) {
        return cli.run("analyze %1$s/data --tests %1$s/junit.xml --debug %1$s/debug%2$s".formatted(folder, options));
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder.resolve("data"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file));
            }
        }
        return contents;
    }

    private static JsonNode note(Path file) {
        return RecordJson.read(file).getFirst().at("/metadata/failure_analysis");
    }

    private Path record(String scenario, String model, int minute, String output, String note) throws IOException {
        return record(scenario, model, minute, output, note, 5);
    }

    private Path record(String scenario, String model, int minute, String output, String note, int tokens)
            throws IOException {
        return Files.writeString(
                folder.resolve("data/sub/" + scenario + "_vercel_" + model + "_" + minute + ".jsonl"),
                """
                {"input":{"issue":"It crashes é"},"output":"%s","theirs":[1.50,12345678901234567890123,null],\
                "performance":{"duration_ms":60000,"output_tokens":%d,"total_tokens":%2$d,"sdk":"vercel",\
                "model_version":"%s","tool_calls_executed":3},"metadata":{"timestamp":"%s","tags":["troubleshooting"],\
                "test_scenario":"remediate-investigation-summary","failure_analysis":%s,"last":true}}
                """.formatted(output, tokens, model, START.plusSeconds(60L * minute), note));
    }

    /** As dot-ai's own instructions have them written, with no mark but their tags. */
    private Path synthetic(String scenario, int minute) throws IOException {
        Path file = record(scenario, "m1", minute, "Request timeout", NOTE, 0);
        return Files.writeString(
                file,
                Files.readString(file)
                        .replace("\"troubleshooting\"", "\"infrastructure\",\"timeout\"")
                        .replace(":60000", ":1200000"));
    }

    private void debug(String operation, String ending, String body) throws IOException {
        Files.writeString(
                folder.resolve("debug/2025-10-14T100200_0a1b2c3d_" + operation + ending),
                "# AI\n\nTimestamp: 2025-10-14T10:02:00.000Z\nModel: m1\nOperation: " + operation + "\n\n---\n\n"
                        + body);
    }

    /** Two tests of one tool that ran at the same time. */
    private void tests(String manual, String automatic) throws IOException {
        Files.writeString(folder.resolve("junit.xml"), """
                <testsuites><testsuite name='tools/remediate.test.ts' timestamp='2025-10-14T10:00:00Z' time='1200'>
                  <testcase name='Manual mode > finds and executes a fix' time='1200'>%s</testcase>
                  <testcase name='Automatic mode > needs no approval' time='1200'>%s</testcase>
                </testsuite></testsuites>""".formatted(manual, automatic));
    }
}
