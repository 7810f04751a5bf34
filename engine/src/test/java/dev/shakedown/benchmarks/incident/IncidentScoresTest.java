package dev.shakedown.benchmarks.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scores are set by hand on the trials of a question file, so that this runs without containers. */
class IncidentScoresTest {
    @Test
    void meansAreOfPassedTrialsAndCountsStayCounts(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write("sums.csv", "id,question,answer\na,What is 1+1?,2\nb,What is 2+2?,4\nc,What is 3+3?,6\n");
        cli.write("some.json", """
                [{"task_id": "a", "outputs": ["2"]}, {"task_id": "b", "outputs": ["4"]}, {"task_id": "c", "outputs": ["0"]}]""");
        cli.write("shakedown.yaml", "models: {some: {recorded: some.json}}");
        assertThat(cli.run("run sums.csv --models some noop").expect(0).out()).doesNotContain("Incident scores");

        TestingDatabase.execute(cli.environment.get("SHAKEDOWN_DATABASE_URL"), """
                UPDATE trial SET scores = jsonb_build_object(
                    'faults repaired', CASE status WHEN 'passed' THEN 1 ELSE 0.25 END,
                    'requests broken', (ARRAY[0, 25, 900])[task + 1], 'needless restarts', task,
                    'causes named', (ARRAY[1, 0.5, 0])[task + 1], 'nothing false', (ARRAY[1, 0, 0])[task + 1])""");

        assertThat(cli.run("report latest")
                        .expect(0)
                        .out()
                        .replaceAll(" \\(\\w+\\)", "")
                        .replaceAll(" +", " "))
                .contains(
                        "lower is better",
                        "some 2 of 3 100.0% 12.50 0.50 75.0% 50.0% 75.0%",
                        "noop 0 of 3 - - - - - 25.0%")
                .doesNotContain("requests broken");
        assertThat(cli.report().at("/tables/0/rows/0/3").asString()).isEqualTo("12.50");
        assertThat(cli.model("some").at("/scores_when_passed/requests broken").asDouble())
                .isEqualTo(12.5);
        assertThat(cli.model("noop").path("scores_when_passed")).isEmpty();
        assertThat(cli.run("report latest --format csv --by model").expect(0).out())
                .contains("score_when_passed:requests broken", ",12.5");
    }
}
