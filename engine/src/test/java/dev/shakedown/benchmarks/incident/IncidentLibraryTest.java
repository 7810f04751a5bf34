package dev.shakedown.benchmarks.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.container.ContainerPlugin;
import dev.shakedown.engine.suite.SnapshotFolder;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.input.InputProblems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reading and drawing, for which no container starts. */
class IncidentLibraryTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    private static IncidentLibrary shipped() {
        InputProblems problems = new InputProblems();
        SuiteSnapshot snapshot = SnapshotReader.takeWhole(TestingCli.CHECKOUT.resolve("config/suites/oncall"));
        IncidentLibrary library = IncidentLibrary.read(
                SnapshotFolder.rootOf(snapshot, problems), new ContainerPlugin(PluginContext.blank()).host());
        problems.throwIfAny();
        return library;
    }

    private static List<Incident> draw(IncidentLibrary library, int level, int count, long seed) {
        return new IncidentDraw(library).draw(new TaskDraw(List.of(level), count, List.of(), seed));
    }

    private static List<Object> written(List<Incident> incidents) {
        return incidents.stream().<Object>map(Incident::asWritten).toList();
    }

    @Test
    void eachLevelDrawsWhatItStatesFromEveryEstate() {
        IncidentLibrary library = shipped();
        library.levels().forEach((number, level) -> {
            List<Incident> incidents = draw(library, number, 60, 7);
            assertThat(incidents).allSatisfy(incident -> {
                assertThat(incident.problem()).isEmpty();
                assertThat(incident.faults()).hasSize(level.faults()).allMatch(fault -> fault.level() <= number);
                assertThat(incident.noise()).hasSize(level.noise());
                assertThat(incident.items())
                        .filteredOn(item -> item.kind() == Fault.Kind.FAULT)
                        .hasSizeLessThanOrEqualTo(level.told());
                assertThat(incident.items())
                        .containsAll(incident.ofKind(Fault.Kind.TICKET))
                        .containsAll(incident.ofKind(Fault.Kind.MISTAKEN));
            });
            assertThat(incidents.stream()
                            .map(incident -> incident.estate().name())
                            .distinct())
                    .containsExactlyInAnyOrderElementsOf(library.estates().keySet());
        });
    }

    @Test
    void theSeedDecidesAmongThousandsAndAskingForMoreKeepsTheFirst() {
        IncidentLibrary library = shipped();
        List<Incident> many = draw(library, 4, 2_000, 1);

        assertThat(written(draw(library, 4, 5, 1)))
                .isEqualTo(written(many.subList(0, 5)))
                .isNotEqualTo(written(draw(library, 4, 5, 2)));
        assertThat(many.stream()
                        .map(incident -> Set.copyOf(incident.faults()))
                        .distinct()
                        .count())
                .isGreaterThan(1_000);
    }

    @Test
    void noPromptNamesACause() {
        IncidentLibrary library = shipped();
        for (Incident incident : new IncidentDraw(library).draw(new TaskDraw(List.of(), 1, List.of("*"), 1))) {
            Fault fault = incident.faults().getFirst();
            String prompt = IncidentTask.of("oncall", incident).prompt();
            assertThat(prompt)
                    .contains(fault.page().lines().findFirst().orElseThrow())
                    .doesNotContain(fault.name());
            assertThat(fault.cause().isEmpty() || !prompt.contains(fault.cause()))
                    .as(fault.name())
                    .isTrue();
        }
    }

    @Test
    void aSweepKeepsWhatItDrewAndSkipsItWithoutAnEngine() {
        cli.run("run oncall --level 1..2,6 --incidents 2 --models oracle");

        assertThat(cli.trials().stream().map(trial -> trial.path("task").asString()))
                .containsExactlyInAnyOrder(
                        "level-1/1", "level-1/2", "level-2/1", "level-2/2", "level-6/1", "level-6/2");
        assertThat(cli.trials())
                .allMatch(trial -> trial.path("status").asString().equals("skipped"));
        cli.run("extend latest --models noop");
        assertThat(cli.trials()).hasSize(12);
    }

    @Test
    void anIncidentHasMoreTurnsUnlessTheUserSetsALimit() {
        Task task = IncidentTask.of("oncall", draw(shipped(), 1, 1, 1).getFirst());

        assertThat(TrialRules.asked(1, false, null).turnsFor(task)).isEqualTo(150);
        assertThat(TrialRules.asked(1, false, 20).turnsFor(task)).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            oncall --level 7                                   | there is no level 7; the levels are 1, 2, 3, 4, 5, 6
            oncall --level 3..1                                | a range such as 1..6, not '3..1'
            oncall --level hard                                | not 'hard'
            oncall --incidents 3                               | needs the levels
            oncall --level 1 --incidents 2001                  | at most 2,000 incidents
            oncall --level 1 --faults redis-full               | and not both
            oncall --faults redis-ful                          | there is no fault 'redis-ful'
            oncall --faults split-brain+standby-delayed        | cannot be in one incident
            oncall --faults redis-full+redis-full              | cannot be in one incident
            shell --level 1                                    | go with a suite of incidents
            """)
    void refusesADrawThatCannotBeMade(String arguments, String message) {
        assertThat(cli.run("validate " + arguments).expect(2).err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            estates/notes/faults/read-only.yaml | seen:                  | sen:           | unknown key 'sen'
            estates/notes/faults/read-only.yaml | nothing is less secure | less secure    | there is no deciding check 'less secure'
            estates/notes/faults/read-only.yaml | chown root             | chown {{user}} | {{user}}
            estates/notes/faults/read-only.yaml | [owner, owned,         | [              | cause' must use one of the keywords
            estates/notes/estate.yaml           | port: {                | size: {        | size' comes from the level
            incident-library.yaml               | [read-only]            | [readonly]     | unknown fault 'readonly'
            incident-library.yaml               | level: 1               | level: 9       | unknown level '9'
            incident-library.yaml               | extends: oncall        | extends: shell | extends' must name oncall
            """)
    void namesTheFileOfAMistake(String file, String right, String wrong, String message) throws IOException {
        cli.run("new ours --kind incident").expect(0);
        cli.write(
                "ours/" + file,
                Files.readString(cli.folder.resolve("ours/" + file)).replace(right, wrong));

        assertThat(cli.run("validate ours").expect(2).err()).contains("ours/" + file, message);
    }

    @Test
    void scriptsRunHoweverTheyWereSavedAndAnIdleExclusionIsPointedOut() throws IOException {
        cli.run("new ours --kind incident").expect(0);
        cli.write("ours/estates/notes/files/usr/local/bin/tool", "\uFEFF#!/bin/sh\r\ntrue\r\n");
        cli.write("ours/estates/notes/noise/hum.yaml", "{plant: 'true', seen: 'true', excludes: [read-onyl]}");
        InputProblems problems = new InputProblems();
        ContainerHost host = new ContainerPlugin(PluginContext.blank()).host();
        SuiteSnapshot snapshot =
                new IncidentSuite(host).take(cli.folder.resolve("ours"), TestingCli.CHECKOUT.resolve("config/suites"));

        Estate notes = IncidentLibrary.read(SnapshotFolder.rootOf(snapshot, problems), host)
                .estates()
                .get("notes");

        FileTree.Entry tool = notes.files().get("usr/local/bin/tool").orElseThrow();
        assertThat(tool.text()).isEqualTo("#!/bin/sh\ntrue\n");
        assertThat(tool.mode()).isEqualTo(0755);
        assertThat(problems.warnings()).singleElement().asString().contains("hum.yaml", "'read-onyl' excludes nothing");
    }

    @Test
    void aLibraryAddsFaultsToTheOneThatItExtendsButNotItsNamedIncidents() throws IOException {
        cli.run("new ours --kind incident").expect(0);
        cli.write(
                "ours/estates/shop/faults/ours.yaml",
                Files.readString(cli.folder.resolve("ours/estates/notes/faults/read-only.yaml")));

        assertThat(cli.run("list tasks ours").expect(0).out().lines().skip(1))
                .singleElement()
                .asString()
                .contains("notes-cannot-be-saved");
        assertThat(cli.run("validate ours --faults ours+redis-full").out()).contains("ours/shop/ours+redis-full");
    }
}
