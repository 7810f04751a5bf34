package dev.shakedown.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link DicePlugin} is added to the list of plug-ins, and to nothing else. */
class PluginTest {
    private TestingCli cli;

    @BeforeEach
    void addToTheList(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.plugins = context -> Stream.concat(PluginList.all(context).stream(), Stream.of(new DicePlugin(context)))
                .toList();
        cli.write("shakedown.yaml", "dice: {face: 4}");
        cli.write("guess/task.yaml", """
                prompt: Which face is up?
                environment: dice
                checks: [{names_face: true}]
                solution: "4"
                wrong: {low: "1"}
                """);
    }

    @Test
    void itsTasksAreRunGradedReportedAndExported() {
        cli.run("validate guess").expect(0);
        assertThat(cli.run("run guess --models oracle noop").expect(0).out()).contains("The die was loaded.", "Throws");
        assertThat(cli.trials())
                .extracting(trial -> trial.path("status").asString() + " "
                        + trial.path("target").asString())
                .containsExactly("passed loaded", "failed loaded");
        assertThat(cli.report().at("/sweep/target").asString()).isEqualTo("loaded");
        for (String format : List.of("markdown", "html")) {
            assertThat(cli.run("report latest --format " + format).expect(0).out())
                    .contains("The die was loaded", "Throws");
        }
        for (String command : List.of(
                "report latest --format csv",
                "report latest --format junit",
                "show latest",
                "show latest guess",
                "analyze latest")) {
            assertThat(cli.run(command).expect(0).out()).as(command).contains("loaded");
        }

        cli.run("export latest --format throws").expect(0);
        assertThat(cli.folder.resolve("throws_dataset/throws.txt")).hasContent("guess 4\nguess 4\n");
    }

    @Test
    void itsFlagAndItsCommandAreOnTheCommandLine() {
        assertThat(cli.run("--help").expect(0).out()).contains("Look at the die.");
        assertThat(cli.run("export --help").expect(0).out()).containsIgnoringWhitespaces("a list of throws");
        assertThat(cli.run("peek").expect(0).out()).isEqualTo("face 4\n");
        cli.run("run guess --models oracle --flip").expect(0);
        assertThat(cli.trials().getFirst().path("status").asString()).isEqualTo("failed");
    }

    @Test
    void theDoctorShowsItsFinding() {
        // Alone, since the others' findings take seconds.
        cli.plugins = context -> List.of(new DicePlugin(context));
        assertThat(cli.run("doctor").out()).containsPattern("ok +Dice +the die shows 4");
    }

    @Test
    void withoutItsLineNothingKnowsOfIt() throws IOException {
        cli.plugins = PluginList::all;
        assertThat(cli.run("validate guess").expect(2).err()).contains("shakedown.yaml", "dice");
        cli.write("shakedown.yaml", "");
        assertThat(cli.run("validate guess").expect(2).err()).contains("task.yaml", "dice");
    }
}
