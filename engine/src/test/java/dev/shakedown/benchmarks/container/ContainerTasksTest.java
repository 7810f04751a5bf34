package dev.shakedown.benchmarks.container;

import static dev.shakedown.runtime.oci.TestingContainers.BASE_IMAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(600)
class ContainerTasksTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    private void task(String name, String environment, String check) throws IOException {
        cli.write(
                "suite/" + name + "/task.yaml",
                "prompt: Work.\n" + (environment.isEmpty() ? "" : "environment: " + environment)
                        + "\nchecks:\n  - command: " + check + "\n");
    }

    private Map<String, JsonNode> trials() {
        return cli.trials().stream()
                .collect(Collectors.toMap(trial -> trial.path("task").asString(), trial -> trial));
    }

    @Test
    void aSweepRecordsItsImagesAndGoesOnPastTasksThatCannotRun() throws Exception {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        cli.environment.put("LENT", "lent");
        cli.environment.put("KEPT", "kept");
        cli.write("shakedown.yaml", "containers: {host_variables: [LENT]}");
        String base = "{type: container, image: '" + BASE_IMAGE + "', ";
        task("named", base + "workdir: /srv/new, env: {A: $LENT}}", "test $A$KEPT$PWD$(cat given) = lent/srv/newtext");
        cli.write("suite/named/files/given", "text");
        task("greedy", base + "env: {A: $KEPT}}", "'true'");
        task("broken", "", "'true'");
        cli.write("suite/broken/environment/Dockerfile", "FROM " + BASE_IMAGE + "\nCOPY missing /");

        cli.run("run suite --models noop");

        Map<String, JsonNode> trials = trials();
        assertThat(trials.get("named").at("/checks/0/passed").asBoolean()).isTrue();
        assertThat(trials.get("greedy").toString()).contains("skipped", "variable KEPT", "host_variables");
        assertThat(trials.get("broken").toString()).contains("broken_fixture", "did not build");
        assertThat(cli.report().toString()).containsPattern("image " + BASE_IMAGE + "\":\"sha256:\\p{XDigit}{64}");
        assertThat(cli.run("doctor").out()).containsPattern("(?i)ok +Containers +podman");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run suite --models noop", "validate suite"})
    void theNextCommandRemovesWhatAKilledOneLeft(String command) throws Exception {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        String mark = UUID.randomUUID().toString();
        task("slow", "{network: true, setup: sleep 280}", "'true'");
        cli.write(
                "suite/slow/environment/compose.yaml",
                "services: {main: {image: '" + BASE_IMAGE + "', volumes: ['data:/data'], working_dir: /" + mark + "}}");
        Process run = cli.start(command);
        String group;
        try {
            Eventually.holds(() -> TestingContainers.groupWorkingIn("/" + mark).isPresent());
            group = TestingContainers.groupWorkingIn("/" + mark).orElseThrow();
        } finally {
            run.destroyForcibly().waitFor();
        }
        assertThat(TestingContainers.partsOf(group))
                .as("two containers and a volume")
                .hasSize(3);

        cli.run("clean").expect(0);

        assertThat(TestingContainers.partsOf(group)).isEmpty();
    }

    @Test
    void withoutAnEngineTasksAreSkippedAndTheDoctorSaysWhy() throws Exception {
        task("any", "{type: container, image: any}", "'true'");
        cli.run("run suite --models noop");
        assertThat(trials().get("any").toString()).contains("skipped", "no-docker");
        assertThat(cli.run("doctor").out()).containsPattern("Containers .*no-docker");
    }

    @Test
    void aSweepFromBeforeContainersGoesOnWithoutOneThoughItsTaskHasADockerfile() throws Exception {
        cli.write("suite/old/task.yaml", "prompt: Say yes.\nsolution: 'yes'\nchecks: [{contains: 'yes'}]\n");
        cli.run("run suite --models oracle").expect(0);
        cli.write("suite/old/environment/Dockerfile", "FROM a");
        TestingDatabase.execute(
                cli.environment.get("SHAKEDOWN_DATABASE_URL"),
                "UPDATE sweep SET settings = settings - 'lasting_shell'",
                "INSERT INTO blob VALUES ('dockerfile', 'FROM a')",
                "INSERT INTO snapshot_file SELECT number, 'old/environment/Dockerfile', 'dockerfile', 420, now() FROM snapshot");

        cli.run("regrade latest").expect(0);
        cli.run("extend latest --repeats 2").expect(0);

        assertThat(cli.trials())
                .hasSize(2)
                .allMatch(trial -> trial.at("/checks/0/passed").asBoolean());
    }

    @Test
    void filesThatWouldBePassedOverAreReported() throws IOException {
        task("both", "{type: container, image: a}", "'true'");
        cli.write("suite/both/environment/Dockerfile", "FROM b");
        task("misnamed", "{type: container, image: a}", "'true'");
        cli.write("suite/misnamed/environment/Dockerfile.txt", "FROM b");
        task("variables", "", "'true'");
        cli.write("suite/variables/environment/compose.yaml", "services: {main: {image: a}}");
        cli.write("suite/variables/environment/.env", "A='open");
        assertThat(cli.run("list tasks suite").expect(2).err())
                .contains("given both here and in", "neither a Dockerfile", "environment/.env:1: the quote");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            container                                        | needs an 'image'
            {type: container, imgae: a}                      | did you mean 'image'
            {type: container, image: a, memory: lots}        | such as 512MiB
            {type: container, image: a, workdir: app}        | absolute path
            {type: container, image: "a{{tag}}"}             | not filled in here
            """)
    void aMistakeInATaskIsNamed(String environment, String message) throws IOException {
        task("any", environment, "'true'");
        assertThat(cli.run("list tasks suite").expect(2).err()).contains(message);
    }
}
