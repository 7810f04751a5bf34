package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Runs whole trials with a real tool in the real sandbox. */
final class TerraformTrials {
    final HostMachine host;
    final TerraformTool terraform;

    /** What a finished trial left. */
    record Result(TestingTrial trial, Submission submission, Map<String, Object> observation) {
        /** The observed value at a JSON pointer. */
        Object at(String pointer) {
            JsonNode value = Json.MAPPER.valueToTree(observation).at(pointer);
            assertThat(value.isMissingNode())
                    .as("%s is missing from %s", pointer, observation)
                    .isFalse();
            return TerraformJson.plain(value);
        }

        /** The last message of the given request, counted from 1. */
        String told(int turn) {
            return trial.requests.get(turn - 1).messages().getLast().text();
        }

        FailureCause cause() {
            return submission.failure() == null ? null : submission.failure().cause();
        }
    }

    TerraformTrials(HostMachine host, boolean unsafe) {
        this.host = host;
        this.terraform = new TerraformTool(host, new Sandbox(host, unsafe));
    }

    /** Skips the test if that tool is not installed. */
    static TerraformTrials of(String tool, Path folder) {
        HostMachine host = host(folder, Map.of("SHAKEDOWN_TERRAFORM", tool));
        assumeTrue(host.program(tool).isPresent(), tool + " is not installed");
        return new TerraformTrials(host, false);
    }

    /** With whichever tool the engine picks. */
    static TerraformTrials of(Path folder) {
        return new TerraformTrials(host(folder, Map.of()), false);
    }

    /** Its CLI configuration has one local mirror and no registry. */
    static HostMachine host(Path folder, Map<String, String> more) {
        try {
            Path mirror = Files.createDirectories(folder.resolve("user mirror"));
            Path settings = Files.writeString(
                    folder.resolve("cli.tfrc"),
                    "provider_installation {\n  filesystem_mirror {\n    path = \"" + mirror + "\"\n  }\n}\n");
            Map<String, String> variables = new HashMap<>(System.getenv());
            variables.put("SHAKEDOWN_HOME", folder.resolve("engine home").toString());
            variables.put("TF_CLI_CONFIG_FILE", settings.toString());
            variables.putAll(more);
            return new HostMachine(variables, folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static InputNode node(String yaml, InputProblems problems) {
        return YamlReader.parse("task.yaml", yaml, problems).orElseThrow();
    }

    static String file(String path, String text) {
        return "File: " + path + "\n```\n" + text + "\n```\n";
    }

    static String main(String text) {
        return file("main.tf", text);
    }

    Environment environment(String options) {
        InputProblems problems = new InputProblems();
        Environment environment = terraform.environment(node(options, problems));
        problems.throwIfAny();
        return environment;
    }

    Task task(String options, Map<String, String> files) {
        return task(options, files, null, Map.of());
    }

    Task task(String options, Map<String, String> files, Task needs, Map<String, String> solution) {
        return new Task(
                "tests",
                "example",
                List.of("Do the work."),
                List.of(),
                List.of(),
                Map.of(),
                FileTree.ofText(files),
                FileTree.EMPTY,
                needs,
                environment(options),
                TerraformSolver.read(node("terraform", new InputProblems())),
                List.of(),
                new Solution("reference", FileTree.ofText(solution), List.of()),
                List.of(),
                () -> new Task.Fingerprint("", ""),
                Task.NO_ENVIRONMENT);
    }

    Result run(String options, String... replies) throws InterruptedException {
        return run(new TestingTrial(task(options, Map.of()), replies));
    }

    static Result run(TestingTrial trial) throws InterruptedException {
        Result result;
        List<String> leased;
        try (Session session = trial.task().environment().open(trial)) {
            leased = List.copyOf(trial.leases);
            result = new Result(trial, trial.task().solver().solve(trial, session), session.observe());
        }
        assertThat(trial.leases).isEmpty();
        assertThat(leased)
                .isNotEmpty()
                .allSatisfy(folder -> assertThat(Path.of(folder)).doesNotExist());
        return result;
    }
}
