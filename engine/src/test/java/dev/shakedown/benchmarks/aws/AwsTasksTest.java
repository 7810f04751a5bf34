package dev.shakedown.benchmarks.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real provider and the real CLI, against the emulator. */
@Timeout(900)
class AwsTasksTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
        TestingAws.require(cli);
    }

    @Test
    void eachProviderConfigurationKeepsItsRegionAndResultsSayThatAwsIsEmulated() throws IOException {
        cli.write("mine/regions/task.yaml", """
                prompt: Make a topic in two regions.
                environment: aws
                checks:
                  - expect: >
                      'sns/here' in cloud && 'us-east-1:sns/there' in cloud && !('sns/here' in before.cloud)
                      && plan.created == 2 && aws_calls.exists(c, c.action == 'sns:CreateTopic' && c.succeeded)
                  - name: accepted
                    rego: |
                      package main
                      deny contains "no topic" if count(input.resource_changes) != 2
                  - name: refused
                    decides: false
                    rego: |
                      package main
                      deny contains change.address if some change in input.resource_changes
                """);
        cli.write("mine/regions/solution/main.tf", """
                provider "aws" {
                  alias  = "far"
                  region = "us-east-1"
                }
                resource "aws_sns_topic" "here" { name = "here" }
                resource "aws_sns_topic" "there" {
                  provider = aws.far
                  name     = "there"
                }
                """);

        assertThat(cli.run("run mine --models oracle").expect(0).out()).contains("AWS was emulated");

        JsonNode trial = cli.trials().getFirst();
        assertThat(trial.path("status").asString()).as(trial.toString()).isEqualTo("passed");
        assertThat(trial.path("target").asString()).isEqualTo("emulated");
        assertThat(trial.toString()).contains("it says: aws_sns_topic.here");
    }

    @Test
    void whatTheEmulatorLacksExcusesAFailureUnlessItWasOnlyALook() throws IOException {
        cli.write("mine/suite.yaml", """
                prompt: Make the topic.
                environment: aws
                solver: agent
                checks: [{expect: "'sns/wanted' in cloud && aws_calls.exists(c, c.action == 'sns:CreateTopic') && calls[0].tool == 'shell'"}]
                """);
        String lacking = "aws shield create-subscription\n";
        Map<String, String> scripts = Map.of(
                "gap",
                lacking,
                "look",
                "aws shield list-protections\n",
                "recovered",
                lacking + "aws sns create-topic --name wanted\n");
        for (Map.Entry<String, String> script : scripts.entrySet()) {
            cli.write("mine/" + script.getKey() + "/task.yaml", "tags: [" + script.getKey() + "]");
            cli.write("mine/" + script.getKey() + "/solution/solve.sh", script.getValue());
        }

        cli.run("run mine --models oracle");

        assertThat(cli.trials().stream()
                        .map(trial -> trial.path("task").asString() + " "
                                + trial.path("status").asString() + " "
                                + trial.at("/failure/cause").asString("")))
                .containsExactlyInAnyOrder("gap error simulator_gap", "look failed wrong_result", "recovered passed ");
    }

    @Test
    void aTableOfIacEvalIsPlannedAndPutToItsPolicies() throws IOException {
        String policy = "\"package p\ndefault fits = false\nfits { input.resource_changes[_].type == \"\"%s\"\" }\"";
        String code = "\"resource \"\"aws_sqs_queue\"\" \"\"q\"\" {}\"";
        cli.write(
                "rows.csv",
                "\uFEFFResource,Prompt,Rego intent,Difficulty,Reference output,Intent\r\n"
                        + "a,Make a queue," + policy.formatted("aws_sqs_queue") + ",1," + code + ",\r\n"
                        + "b,Make a topic," + policy.formatted("aws_sns_topic") + ",2," + code + ",\r\n,,,,,\r\n");

        cli.run("run rows.csv --models oracle");

        assertThat(cli.trials().stream()
                        .map(trial -> trial.path("task").asString() + " "
                                + trial.path("status").asString()))
                .containsExactlyInAnyOrder("1 passed", "2 failed");
        assertThat(cli.trials().toString()).contains("data.p.fits is false");

        cli.write("short.csv", "Prompt;Rego intent\nMake a queue;\n");
        assertThat(cli.run("list tasks short.csv").expect(2).err()).contains("row 1 needs both");
    }

    @Test
    void killingTheEngineEndsTheEmulatorAndCleanRemovesItsFiles() throws Exception {
        cli.write("mine/slow/task.yaml", """
                prompt: Wait.
                environment: {type: aws, setup: sleep 600}
                checks: [{expect: applied}]
                solution: Done.
                """);
        Path scratch = Files.createDirectory(cli.folder.resolve("tmp"));
        cli.environment.put("TMPDIR", scratch.toString());
        Process engine = cli.start("run mine --models oracle");
        List<ProcessHandle> started;
        try {
            Eventually.holds(
                    () -> engine.descendants().anyMatch(process -> line(process).endsWith("sleep 600")));
            started = engine.descendants().toList();
            assertThat(started).anyMatch(process -> line(process).contains("emulator.py"));
        } finally {
            engine.destroyForcibly().waitFor();
        }

        Eventually.holds(
                () -> started.stream().allMatch(process -> line(process).isEmpty()));
        Eventually.holds(() -> cli.run("clean").code() == 0 && scratch.toFile().list().length == 0);
    }

    /** One that has ended, and is not yet cleared away, has none. */
    private static String line(ProcessHandle process) {
        return process.info().commandLine().orElse("");
    }
}
