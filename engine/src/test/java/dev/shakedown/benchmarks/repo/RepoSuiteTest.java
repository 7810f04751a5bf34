package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Proves the shipped suite with the real validators, and holds its checks against further right and wrong answers. */
@Timeout(1_800)
class RepoSuiteTest {
    private static final Path SUITE = TestingCli.CHECKOUT.resolve("config/suites/repo");

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    /** One command proves both, so that each base repository is validated once. */
    @Test
    void everyTaskIsValidAndTakesOtherRightAnswers() throws IOException {
        int variants = writeVariants();
        String proof = cli.run("validate repo ./variants --verbose").expect(0).out();
        assumeTrue(
                Boolean.getBoolean("shakedown.tests.all") || proof.contains(" 0 skipped"),
                "a validator is missing; scripts/setup --tests installs them");
        assertThat(proof).contains(19 + variants + " valid, 0 invalid, 0 skipped");
        assertThat(proof.lines().filter(line -> line.contains("wrong solution")))
                .as("one that does not apply would prove nothing")
                .hasSizeGreaterThan(3 * 19)
                .allMatch(line -> line.matches(".*wrong_result\\): (check '|the commit does not (validate|plan)).*"));
        assertThat(proof.lines().filter(line -> line.contains("wrong solution 'valid-")))
                .allMatch(line -> line.contains("wrong_result): check '"));
    }

    @Test
    void aTaskIsSkippedWithTheWayToGetItsValidator() {
        cli.environment.put("SHAKEDOWN_TOOLS", cli.folder.resolve("no-tools").toString());
        assertThat(cli.run("validate repo --tasks dockerfile/non-root")
                        .expect(3)
                        .out())
                .contains("1 skipped", "dockerfile-utils is not installed", "scripts/setup --validators");
        cli.environment.put("SHAKEDOWN_TERRAFORM", "not-installed");
        assertThat(cli.run("validate repo --tasks azure/vpn").expect(3).out()).contains("1 skipped", "not-installed");
    }

    /** Copies the suite, with a task for each other right answer. Returns how many. */
    private int writeVariants() throws IOException {
        try (Stream<Path> tree = Files.walk(SUITE)) {
            for (Path file : tree.filter(path -> Files.isRegularFile(path)
                            && !path.endsWith("task.yaml")
                            && !path.startsWith(SUITE.resolve("private")))
                    .toList()) {
                cli.write("variants/" + SUITE.relativize(file), Files.readString(file));
            }
        }
        JsonNode variations = yaml(JarResources.text(getClass(), "variations.yaml"));
        int count = 0;
        for (Map.Entry<String, JsonNode> other :
                yaml(JarResources.text(getClass(), "other-right-answers.yaml")).properties()) {
            String id = other.getKey();
            ObjectNode task = yaml(Files.readString(SUITE.resolve(id).resolve("task.yaml")));
            JsonNode reference = task.get("solution");
            ObjectNode wrong = task.putObject("wrong");
            wrong.set(
                    "valid-irrelevant",
                    edited(
                            yaml("file_to_change: []"),
                            Json.MAPPER.valueToTree(List.of(List.of("/README.md", "# ", "# The ")))));
            variations
                    .path(id)
                    .path("wrong")
                    .forEachEntry((name, edits) -> wrong.set("valid-" + name, edited(reference, edits)));
            cli.write(
                    "variants/" + id + "/task.yaml",
                    task.set("solution", other.getValue()).toString());
            count++;
            task.remove("wrong");
            for (Map.Entry<String, JsonNode> right :
                    variations.path(id).path("right").properties()) {
                cli.write(
                        "variants/" + id + "-" + right.getKey() + "/task.yaml",
                        task.set("solution", edited(reference, right.getValue()))
                                .toString());
                count++;
            }
        }
        return count;
    }

    private static JsonNode edited(JsonNode commit, JsonNode edits) {
        JsonNode copy = commit.deepCopy();
        for (JsonNode edit : edits) {
            copy.withArrayProperty("file_to_change")
                    .addObject()
                    .put("file_path", edit.get(0).asString())
                    .put("mode", "change")
                    .putArray("changes")
                    .addObject()
                    .put("original_snippet", edit.get(1).asString())
                    .put("changed_snippet", edit.get(2).asString());
        }
        return copy;
    }

    private static ObjectNode yaml(String text) {
        InputProblems problems = new InputProblems();
        Object value = YamlReader.parse("test", text, problems)
                .map(node -> node.value())
                .orElse(null);
        problems.throwIfAny();
        return Json.MAPPER.valueToTree(value);
    }
}
