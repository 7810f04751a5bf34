package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.suite.SnapshotReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Timeout(300)
class CommandLineTest {
    private static final String QUESTIONS = """
            {"id": "sum", "prompt": "2 + 2?", "expected": 4}
            {"id": "city", "prompt": "The capital of France?", "expected": "Paris"}
            """;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write("cases.jsonl", QUESTIONS);
    }

    @Test
    void aSweepIsRunStoredReportedAndExported() throws IOException {
        TestingCli.Result run = cli.run("run cases.jsonl --models noop oracle --repeats 2 --name first")
                .expect(0);
        assertThat(run.out())
                .containsSubsequence(
                        "finished, 8 of 8 trials", "oracle (scripted)", "100.0%", "noop (scripted)", "no_answer 4")
                .isEqualTo(cli.run("report first").out());
        assertThat(run.err()).contains("8/8  4 passed, 4 failed").doesNotContain("\r");

        JsonNode report = cli.report();
        assertThat(report.at("/sweep/status").asString()).isEqualTo("finished");
        assertThat(report.at("/models/0").toString()).contains("""
                "model":"oracle","scripted":true,"passed":4,"failed":0,"errors":0,"skipped":0,"pass_rate":1.0,"ci95":[0.342""");

        List<JsonNode> trials = cli.trials();
        assertThat(trials)
                .extracting(trial -> trial.path("trial").asString())
                .doesNotHaveDuplicates()
                .hasSize(8);
        assertThat(trials.getFirst().propertyNames())
                .contains(
                        "task",
                        "model",
                        "repeat",
                        "status",
                        "answer",
                        "turns",
                        "usage",
                        "cost_usd",
                        "model_ms",
                        "scores",
                        "checks",
                        "failure");
        assertThat(trials.getFirst().path("failure").toString()).isEqualTo("""
                {"blame":"model","cause":"no_answer","reason":"the reply was empty"}""");
        assertThat(trials.getLast().path("answer").asString()).isEqualTo("Paris");

        cli.run("export latest --out out/trials.jsonl").expect(0);
        assertThat(Files.readAllLines(cli.folder.resolve("out/trials.jsonl"))).hasSize(8);
        assertThat(cli.run("show latest city:oracle:2").expect(0).out())
                .containsSubsequence(
                        "repeat 2", "passed", "--- user", "The capital of France?", "--- assistant", "Paris");
        assertThat(cli.run("list sweeps").out()).contains(report.at("/sweep/id").asString(), "first", "finished");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            runn                                              | Did you mean: shakedown run
            run --models oracle                               | name a suite
            run cases.jsonl                                   | name the models with --models
            run terrafrom --models oracle                     | did you mean 'terraform'?
            run cases.jsonl --models oracel                   | unknown model 'oracel'
            run cases.jsonl --models oracle --tasks cty       | did you mean 'city'?
            run cases.jsonl --models oracle --repeats 0       | '0' is not a whole number from 1
            run cases.jsonl --models oracle --budget 1,5      | '1,5' is not an amount
            run cases.jsonl --models oracle --config no.yaml  | no.yaml: cannot be read
            report latest                                     | there are no sweeps yet
            report 1234 --format json                         | there is no sweep '1234'
            report latest --format pdf                        | pdf
            extend latest                                     | say what to add
            """)
    void badUsageGetsAMessageAndNoStackTrace(String line, String message) {
        TestingCli.Result result = cli.run(line).expect(2);
        assertThat(result.err()).contains(message).doesNotContain("\tat ", "Exception");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void everyProblemInTheConfigurationIsReportedAtOnce() throws IOException {
        cli.write("shakedown.yaml", "default_models: [oracel]\njuge: oracle\n");
        assertThat(cli.run("list models").expect(2).err())
                .contains(
                        "shakedown.yaml:1: unknown model 'oracel'; did you mean 'oracle'?",
                        "shakedown.yaml:2: unknown key 'juge'; did you mean 'judge'?");
        cli.write("shakedown.yaml", "default_models: [oracle]\n");
        cli.run("run cases.jsonl --tasks s*").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> trial.path("trial").asString())
                .containsExactly("sum:oracle:1");
    }

    @Test
    void extendUsesTheStoredTasksAndRunsOnlyNewTrials() throws IOException {
        cli.run("run cases.jsonl --models oracle").expect(0);
        Files.delete(cli.folder.resolve("cases.jsonl"));
        assertThat(cli.run("extend latest --models noop oracle --repeats 3")
                        .expect(0)
                        .err())
                .contains("10 trials to run");
        assertThat(cli.trials()).hasSize(12);
        assertThat(cli.run("extend latest --repeats 2").expect(2).err()).contains("already has 3");
        assertThat(cli.run("resume latest").expect(0).err()).contains("0 trials to run");
        cli.run("delete latest").expect(0);
        assertThat(cli.run("report latest").expect(2).err()).contains("no sweeps yet");
    }

    @Test
    void regradeRunsEditedChecksAndKeepsTheEarlierGrade() throws IOException {
        cli.run("run cases.jsonl --models oracle").expect(0);
        cli.write(
                "cases.jsonl",
                QUESTIONS.replace("Paris", "Lyon").replace("2 + 2?\", \"expected\": 4", "3 + 3?\", \"expected\": 6"));
        assertThat(cli.run("regrade latest").expect(0).out())
                .contains("1 new grade, 1 with another status", "sum keeps its grades: its prompt");
        assertThat(cli.run("show latest city").out()).containsSubsequence("Status   failed", "Grade 1  passed");
        assertThat(cli.run("regrade latest").expect(0).out()).contains("0 new grades");

        cli.run("extend latest --repeats 2").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> trial.path("trial").asString() + " "
                        + trial.path("status").asString())
                .containsExactly(
                        "sum:oracle:1 passed", "sum:oracle:2 passed", "city:oracle:1 failed", "city:oracle:2 failed");
    }

    @Test
    void regradeKeepsTheVerdictOfAnUneditedCommand() throws IOException {
        String task = """
                prompt: Say yes.
                environment: sandbox
                solution: "yes"
                checks:
                  - {name: says it, equals: "yes"}
                  - {name: a shell agrees, command: grep -q yes}
                """;
        cli.write("mine/agree/task.yaml", task);
        cli.run("run mine --models oracle").expect(0);
        cli.write("mine/agree/task.yaml", task.replace("equals: \"yes\"", "equals: \"no\""));
        assertThat(cli.run("regrade latest").expect(0).out()).contains("Checked 1 trial again: 1 new grade");
        assertThat(cli.trials().getFirst().path("checks").findValuesAsString("passed"))
                .containsExactly("false", "true");
    }

    @Test
    void validateNamesEachWayInWhichATaskProvesNothing() throws IOException {
        cli.write(
                "mine/good/task.yaml",
                "{prompt: Say yes., solution: 'yes', wrong: ['no'], checks: [{name: it, equals: 'yes'}]}");
        cli.write("mine/strict/task.yaml", "{prompt: Say yes., solution: 'no', checks: [{name: it, equals: 'yes'}]}");
        cli.write(
                "mine/lax/task.yaml",
                "{prompt: Say yes., solution: 'yes', wrong: ['no'], checks: [{name: it, expect: 'size(answer) >= 0'}]}");
        cli.write("mine/unproven/task.yaml", "{prompt: Say yes., checks: [{name: it, equals: 'yes'}]}");
        assertThat(cli.run("validate mine").expect(1).out())
                .containsSubsequence(
                        "valid    mine/good",
                        "INVALID  mine/lax",
                        "every check passes when nothing is done",
                        "wrong solution",
                        "passes",
                        "INVALID  mine/strict",
                        "the reference solution fails: check 'it' failed",
                        "INVALID  mine/unproven",
                        "it has no reference solution; give 'solution'",
                        "4 tasks: 1 valid, 3 invalid");
        cli.run("validate mine/good cases.jsonl").expect(0);
    }

    @Test
    void aSolverThatCannotActOnItsEnvironmentIsRefused() throws IOException {
        cli.write(
                "mine/one/task.yaml",
                "{prompt: Do it., environment: terraform, solver: answer, checks: [{name: it, expect: applied}]}");
        assertThat(cli.run("run mine --models oracle").expect(2).err())
                .contains("task.yaml:1: the solver 'answer' changes nothing");
    }

    @Test
    void keysInASuitesFolderStayOutOfItsSnapshot() throws IOException {
        for (String file : List.of(".env", ".env.local", "shakedown.yaml", "one/task.yaml", "one/files/.env")) {
            cli.write("mine/" + file, "");
        }
        assertThat(SnapshotReader.take(cli.folder.resolve("mine")).files().entries())
                .containsOnlyKeys("one/task.yaml", "one/files/.env");
    }

    @Test
    void aModelsTextCannotDriveTheTerminal() throws IOException {
        cli.write("odd.jsonl", "{\"prompt\": \"\\u001b[2J\", \"expected\": \"a\\u001b]0;x\\u0007\\u2028b\"}");
        cli.run("run odd.jsonl --models oracle").expect(0);
        assertThat(cli.run("show latest 1").out())
                .contains("\\u001b[2J", "a\\u001b]0;x\\u0007")
                .doesNotContain("\u001b");
        assertThat(cli.run("export latest").out()).doesNotContain("\u2028");
        assertThat(cli.trials().getFirst().path("answer").asString()).isEqualTo("a\u001b]0;x\u0007\u2028b");
    }
}
