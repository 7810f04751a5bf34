package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.Eventually;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskFilterTest {
    private static TestingCli cli;

    @BeforeAll
    static void writeQuestions(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write(
                "cases.csv",
                IntStream.rangeClosed(1, 60)
                        .mapToObj(number -> "Say %d,%d,%s\n"
                                .formatted(
                                        number,
                                        number,
                                        List.of("hard", "easy", "long").get(number % 3)))
                        .collect(Collectors.joining("", "prompt,expected,tags\n", "")));
    }

    private static List<String> tasksOf(String model) {
        return cli.trials().stream()
                .filter(trial -> trial.path("model").asString().equals(model))
                .map(trial -> trial.path("task").asString())
                .sorted()
                .toList();
    }

    private static List<String> run(String options) {
        cli.run("run cases.csv --models oracle noop " + options).expect(0);
        List<String> tasks = tasksOf("oracle");
        assertThat(tasksOf("noop")).isEqualTo(tasks);
        return tasks;
    }

    @Test
    void aSampleFollowsTheSeedAndALargerOneHoldsIt() {
        List<String> five = run("--sample 5");
        assertThat(five).hasSize(5);
        assertThat(run("--sample 12")).hasSize(12).containsAll(five);
        assertThat(run("--sample 5 --seed 2")).hasSize(5).isNotEqualTo(five);
    }

    @Test
    void tagsSelectBeforeTheSampleIsDrawnAndTheApiAgrees() throws Exception {
        assertThat(cli.run("run cases.csv --models noop --tags hard,easy --sample 99 --dry-run")
                        .expect(0)
                        .out())
                .contains("40 tasks");
        List<String> hard = run("--tags hard --sample 7");
        assertThat(hard).hasSize(7).allMatch(id -> Integer.parseInt(id) % 3 == 0);
        try (TestingService service = new TestingService(cli, "serve cases.csv")) {
            service.api
                    .post("/sweeps", "{'suites': ['cases'], 'models': ['sloppy'], 'tags': ['hard'], 'sample': 7}")
                    .expect(201);
            Eventually.holds(() -> tasksOf("sloppy").size() == 7);
        }
        assertThat(tasksOf("sloppy")).isEqualTo(hard);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --tags hardd            | no task has the tag 'hardd'; did you mean 'hard'?
            --sample 0              | --sample
            --repeat 3              | unknown option '--repeat'; did you mean '--repeats'?
            --tasks 1 --sampel=3    | unknown option '--sampel'; did you mean '--sample'?
            """)
    void aMistakeIsNamed(String options, String message) {
        assertThat(cli.run("run cases.csv --models noop " + options).expect(2).err())
                .contains(message)
                .doesNotContain("unknown model");
    }
}
