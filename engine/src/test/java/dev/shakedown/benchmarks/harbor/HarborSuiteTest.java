package dev.shakedown.benchmarks.harbor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.plugin.PluginContext;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.input.InputProblems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class HarborSuiteTest {
    @TempDir
    Path folder;

    private final List<HarborTask> runnable = new ArrayList<>();
    private final InputProblems problems = new InputProblems();
    private final HarborSuite format = new HarborSuite(
            task -> {
                runnable.add(task);
                return Environment.NONE;
            },
            PluginContext.blank().vertx());

    @Test
    void aTaskHasHarborsDefaultsAndLosesItsCanary() throws IOException {
        Task task = read(write("one", "", "instruction.md", "<!-- a CANARY -->\n# canary 12\n\n# Title\n# canary\n"))
                .getFirst();

        assertThat(task.id()).isEqualTo("one");
        assertThat(task.prompt()).isEqualTo("# Title\n# canary\n");
        HarborTask.Step step = runnable.getFirst().steps().getFirst();
        assertThat(step.verifier()).isEqualTo(new HarborTask.Phase(Duration.ofMinutes(10), null, true, Map.of()));
        assertThat(problems.warnings()).isEmpty();
    }

    @Test
    void anEmptyInstructionIsAMistake() throws IOException {
        Path task = write("one", "", "instruction.md", "<!-- canary -->\n\n");

        assertThatThrownBy(() -> read(task)).hasMessageContaining("instruction.md: is empty");
    }

    @Test
    void olderSpellingsAndWindowsFilesAreRead() throws IOException {
        String settings = """
                \uFEFFversion = "1.0"
                [metadata]
                tags = ["disk", 7]
                difficulty = "easy"
                [agent]
                timeout_sec = 1.5
                user = 1000
                [environment]
                memory = "1.5G"
                storage = "10G"
                allow_internet = false
                env = {PLAIN = "pa$$ $HOME", OWN = "${OWN:-$1}"}
                """;
        Task task = read(write("one", settings.replace("\n", "\r\n"), "tests/test.sh", "#!/bin/sh\r\ntrue\r\n"))
                .getFirst();

        HarborTask read = runnable.getFirst();
        assertThat(task.tags()).containsExactly("easy", "disk");
        assertThat(read.container().memoryMebibytes()).isEqualTo(1536);
        assertThat(read.container().variables()).isEqualTo(Map.of("PLAIN", "pa$$$$ $$HOME", "OWN", "${OWN:-$$1}"));
        HarborTask.Step step = read.steps().getFirst();
        assertThat(step.agent()).isEqualTo(new HarborTask.Phase(Duration.ofMillis(1500), "1000", false, Map.of()));
        assertThat(step.tests().get("test.sh").orElseThrow().text()).isEqualTo("#!/bin/sh\ntrue\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            environment.gpus = 1                                   | environment.gpus
            environment.tpu = {type = "v4", topology = "2x2"}      | environment.tpu
            environment.os = "Windows"                             | environment.os
            environment.skills_dir = "/skills"                     | environment.skills_dir
            environment.mcp_servers = [{name = "a", url = "https://b"}] | environment.mcp_servers.url
            environment.mcp_servers = [{name = "a", url = "http://b", headers.Key = "${KEY}"}] | environment.mcp_servers.headers.Key
            agent = {network_mode = "allowlist", allowed_hosts = ["example.com"]} | agent.allowed_hosts
            verifier.environment.gpus = 2                          | verifier.environment.gpus
            schema_version = "1.10"; agent.sudo = true             | agent.sudo of schema 1.10
            """)
    void aFieldThatCannotBeHonouredSkipsTheTaskAndIsNamed(String settings, String named) throws IOException {
        Task task = read(write("one", settings.replace("; ", "\n"))).getFirst();

        assertThat(task.environment().skipReason().orElseThrow()).startsWith(named);
    }

    @Test
    void aKeyThatHarborPassesOverIsNamedOnce() throws IOException {
        write("a", "verifier.restart = true");
        write("b", "verifier.restart = true");

        read(folder);

        assertThat(runnable).hasSize(2);
        assertThat(problems.warnings()).singleElement().asString().contains("'verifier.restart'", "2 tasks");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a = 1; [agent                       | task.toml:2: is not TOML
            agent.timeout_sec = -1              | 'agent.timeout_sec' must be a number of seconds above 0
            cpus\u00A0= 1                       | has a no-break space
            cpus = one                          | in "cpus = one"
            agent = 3                           | 'agent' must be a mapping
            environment.memory = "lots"         | 'memory' must be a size
            environment.network_mode = "publik" | did you mean 'public'
            steps = [{name = "gone"}]           | has no steps/gone/instruction.md
            """, quoteCharacter = '`')
    void aMistakeInALoneTaskStopsTheCommand(String settings, String said) throws IOException {
        Path task = write("one", settings.replace("; ", "\n"));

        assertThatThrownBy(() -> read(task)).isInstanceOf(UserError.class).hasMessageContaining(said);
    }

    @Test
    void aMistakeInOneTaskOfManyIsThatTasksError() throws IOException {
        write("group/broken", "", "tests/test.sh", null);
        write("sound", "");

        List<Task> tasks = read(folder);

        assertThat(tasks).extracting(Task::id).containsExactly("group/broken", "sound");
        Task broken = tasks.getFirst();
        assertThatThrownBy(() -> broken.environment().open(new TestingTrial(broken)))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.TASK))
                .hasMessageContaining("has no tests/test.sh");
        assertThat(problems.warnings()).hasSize(1);
    }

    @Test
    void theSnapshotHoldsWhatAnImageMayNeedAndNothingFromOutside() throws IOException {
        Path task = write("one", "", "environment/repo/.git/HEAD", "ref", ".env", "KEY=1", "jobs/log", "old");
        Files.createSymbolicLink(task.resolve("environment/near"), Path.of("../instruction.md"));
        Files.createSymbolicLink(task.resolve("environment/far"), Files.writeString(folder.resolve("private"), "x"));
        Files.createSymbolicLink(task.resolve("environment/round"), Path.of("."));

        assertThat(format.take(task, Path.of("")).files().entries().keySet())
                .contains("one/environment/repo/.git/HEAD", "one/environment/near")
                .doesNotContain("one/.env", "one/jobs/log", "one/environment/far");
        assertThat(read(task).getFirst().environment().skipReason().orElseThrow())
                .contains("environment/far is a link", "environment/round is a link");
    }

    @Test
    void ourOwnSuitesAreLeftAlone() throws IOException {
        write("ours/task/files/sample", "");
        Files.writeString(folder.resolve("ours/task/task.yaml"), "prompt: Hello");
        assertThat(format.recognises(folder)).isFalse();

        assertThat(format.recognises(write("theirs", "").resolve("task.toml"))).isTrue();
        assertThatThrownBy(() -> format.take(folder, Path.of(""))).hasMessageContaining("a folder of its own");
    }

    @Test
    void eachHashFollowsItsOwnFiles() throws IOException {
        Task first = read(write("a", "")).getFirst();
        Task annotated = read(write("b", "# A comment\nmetadata.author = 'x'")).getFirst();
        Task retested = read(write("c", "", "tests/data", "1")).getFirst();
        Task rebuilt = read(write("d", "", "environment/data", "1")).getFirst();

        assertThat(annotated.fingerprint().get()).isEqualTo(first.fingerprint().get());
        assertThat(first.problemHash()).isEqualTo(retested.problemHash()).isNotEqualTo(rebuilt.problemHash());
        assertThat(first.checksHash()).isEqualTo(rebuilt.checksHash()).isNotEqualTo(retested.checksHash());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "yes", "NaN", "1e999", "1f", "1\n0", "{}", "[1]", "{\"a\": \"1\"}", "{\"a\": 1e999}"})
    void anUnreadableRewardIsTheTasksError(String text) {
        assertThatThrownBy(() -> (text.matches("[\\[{].*") ? Rewards.ofJson(text) : Rewards.ofText(text)).areFull())
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.BROKEN_CHECK));
    }

    @Test
    void theRewardOfThatNameDecidesOrElseAllDo() {
        assertThat(Rewards.ofJson("{\"reward\": 1, \"style\": 0}").areFull()).isTrue();
        assertThat(Rewards.ofJson("{\"speed\": 1, \"style\": 0.9}").areFull()).isFalse();
        assertThat(Rewards.ofJson("{\"speed\": 1, \"style\": true}").areFull()).isTrue();
        assertThat(Rewards.mean(List.of(Rewards.ofText(" 1.0\r\n"), Rewards.ofJson("{\"style\": 1}")))
                        .describe())
                .isEqualTo("reward 0.5, style 0.5");
    }

    private Path write(String id, String settings, String... files) throws IOException {
        return TestingHarborTasks.write(folder.resolve(id), "scratch", settings, files);
    }

    private List<Task> read(Path path) {
        List<Task> tasks = format.read(format.take(path, Path.of("")), problems).tasks();
        problems.throwIfAny();
        return tasks;
    }
}
