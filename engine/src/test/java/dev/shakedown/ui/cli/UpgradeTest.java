package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens the databases of releases. Their fixtures are never changed; {@link UpgradeFixture} adds one. */
class UpgradeTest {
    private PaidModelCli paid;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    static List<Path> fixtures() throws IOException {
        try (Stream<Path> folders = Files.list(UpgradeFixture.FIXTURES)) {
            return folders.sorted().toList();
        }
    }

    @Test
    void todaysSchemaHasAFixture() {
        assertThat(UpgradeFixture.FIXTURES.resolve("schema-" + TestingDatabase.newestSchema()))
                .as("UpgradeFixture writes it")
                .isDirectory();
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void allThatTheReleaseShowedIsStillShown(Path fixture) throws IOException {
        restore(fixture);
        JsonNode shown = Json.MAPPER.readTree(fixture.resolve("shown.json"));
        for (String sweep : shown.propertyNames()) {
            assertHolds(sweep, shown(paid.cli, sweep), shown.required(sweep));
        }
        assertThat(paid.cli.run("show kinds note:oracle:1").expect(0).out())
                .contains("Write \"done\" to note.txt.", "echo done > note.txt", "It is written.", "noted");
        assertThat(paid.cli.run("show kinds greeting:oracle:1").expect(0).out())
                .contains("output \"greeting\"", "héllo");
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void itsSweepsGoOnFromTheirStoredSuitesWithoutPayingAgain(Path fixture) throws IOException {
        restore(fixture);
        int passed = shown(paid.cli, "paid").at("/report/models/0/passed").asInt();

        paid.cli.run("resume paid --retry-errors --budget 1").expect(0);
        paid.cli.run("extend kinds --repeats 2").expect(0);

        assertThat(passed).isPositive();
        assertThat(paid.requests()).isEqualTo(6 - passed);
        assertThat(shown(paid.cli, "paid").at("/report/models/0/passed").asInt())
                .isEqualTo(6);
        assertThat(shown(paid.cli, "kinds").at("/report/models").valueStream())
                .filteredOn(model -> model.path("model").asString().equals("oracle"))
                .extracting(model -> model.path("passed").asInt())
                .containsExactly(6);
    }

    static List<Path> fixturesWithArchives() throws IOException {
        return fixtures().stream()
                .filter(fixture -> Files.exists(fixture.resolve("paid.shakedown")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("fixturesWithArchives")
    void itsArchivesOpenWholeAndGoOn(Path fixture) throws IOException {
        JsonNode shown = Json.MAPPER.readTree(fixture.resolve("shown.json"));
        for (String sweep : List.of("kinds", "paid")) {
            Files.copy(fixture.resolve(sweep + ".shakedown"), paid.cli.folder.resolve(sweep + ".shakedown"));
            assertHolds(sweep, shown(paid.cli, sweep + ".shakedown"), shown.required(sweep));
        }
        assertThat(paid.cli.run("show kinds.shakedown note:oracle:1").expect(0).out())
                .contains("echo done > note.txt", "It is written.");

        paid.cli.run("import paid.shakedown").expect(0);
        paid.cli.run("resume paid --retry-errors --budget 1").expect(0);
        assertThat(paid.requests())
                .isEqualTo(6 - shown.at("/paid/report/models/0/passed").asInt());
        assertThat(paid.cli.model("small").path("passed").asInt()).isEqualTo(6);
    }

    /** The first fixture has no killed sweep. */
    static List<Path> fixturesWithAKilledSweep() throws IOException {
        return fixtures().stream()
                .filter(fixture -> !fixture.endsWith("schema-3"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("fixturesWithAKilledSweep")
    void aKilledSweepIsShownAndResumedWithItsResultsAndItsLostCalls(Path fixture) throws IOException {
        restore(fixture);
        JsonNode before = shown(paid.cli, "killed");
        assertThat(before.at("/report/sweep/status").asString()).isEqualTo("interrupted");
        assertThat(before.path("trials")).hasSize(4);
        String trial = before.at("/trials/0/task").asString() + ":small:1";
        assertThat(paid.cli.run("show killed " + trial).expect(0).out()).contains("is the number.", "It is ");

        paid.cli.run("resume killed").expect(0);

        JsonNode after = shown(paid.cli, "killed");
        assertThat(paid.requests()).isEqualTo(2);
        assertThat(after.at("/report/sweep/status").asString()).isEqualTo("finished");
        assertThat(after.path("trials")).containsAll(before.path("trials"));
        assertThat(after.at("/report/models/0/passed").asInt()).isEqualTo(6);
        assertThat(after.at("/report/models/0/calls/lost").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void itsSweepsAreRegradedWithNoCallAndPairWithTodays(Path fixture) throws IOException {
        restore(fixture);
        List<String> before = shown(paid.cli, "kinds").path("trials").findValuesAsString("status");

        paid.cli.run("regrade kinds --stored").expect(0);
        paid.cli.run("regrade paid --stored").expect(0);

        assertThat(paid.requests()).isZero();
        assertThat(shown(paid.cli, "kinds").path("trials").findValuesAsString("status"))
                .isEqualTo(before);
        paid.questions(6);
        paid.cli.run("resume paid --retry-errors --budget 1").expect(0);
        paid.cli.run("run cases.jsonl --name today").expect(0);
        assertThat(paid.cli
                        .run("compare paid today --fail-on-regression")
                        .expect(0)
                        .out())
                .contains("undecided");
    }

    @Test
    void aSweepThatTheThirdSchemaRegradedAndThenExtendedGivesNoVerdict() throws IOException {
        restore(UpgradeFixture.FIXTURES.resolve("schema-3"));
        TestingDatabase.execute(
                paid.cli.environment.get("SHAKEDOWN_DATABASE_URL"),
                "UPDATE shakedown.trial SET attempt = attempt + 1 WHERE (sweep, model) = (1, 2)");

        assertThat(paid.cli.run("compare kinds --fail-on-regression").expect(3).err())
                .contains("by different checks");
    }

    static ObjectNode shown(TestingCli cli, String sweep) {
        ObjectNode shown = Json.MAPPER.createObjectNode();
        shown.set(
                "report",
                Json.MAPPER.readTree(
                        cli.run("report " + sweep + " --format json").expect(0).out()));
        ArrayNode trials = shown.putArray("trials");
        cli.run("export " + sweep + " --format trials")
                .expect(0)
                .out()
                .lines()
                .forEach(line -> trials.add(Json.MAPPER.readTree(line)));
        return shown;
    }

    private void restore(Path fixture) throws IOException {
        String url = TestingDatabase.emptyUrl();
        TestingDatabase.execute(url, Files.readString(fixture.resolve("dump.sql")));
        paid.cli.environment.put("SHAKEDOWN_DATABASE_URL", url);
    }

    /** Objects may have gained fields. */
    private static void assertHolds(String place, JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.forEachEntry((name, value) -> assertHolds(place + "." + name, now.path(name), value));
        } else if (then.isArray()) {
            assertThat(now.size()).as("the length of %s", place).isEqualTo(then.size());
            for (int index = 0; index < then.size(); index++) {
                assertHolds(place + "[" + index + "]", now.path(index), then.path(index));
            }
        } else {
            assertThat(now.toString()).as(place).isEqualTo(then.toString());
        }
    }
}
