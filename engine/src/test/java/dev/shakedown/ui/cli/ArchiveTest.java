package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.store.TestingArchives;
import dev.shakedown.ui.web.ApiClient;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code week1.shakedown} is a sweep of eight questions, of which {@code small} gets the third wrong. */
class ArchiveTest {
    private static PaidModelCli home;
    private static Path archive;

    private PaidModelCli away;

    @BeforeAll
    static void export(@TempDir Path folder) throws IOException {
        home = new PaidModelCli(folder);
        home.questions(8);
        home.provider.script(request -> PaidModelCli.number(request) == 3
                ? MockReply.chat(request, "<script>nul\0 é\ud83d\ude00</script>")
                : PaidModelCli.right(request));
        home.cli.run("run cases.jsonl --name week1").expect(0);
        home.cli.run("review week1 1 --pass --why checked").expect(0);
        home.cli.run("export week1 --format archive --out week1.shakedown").expect(0);
        archive = folder.resolve("week1.shakedown");
    }

    @AfterAll
    static void stop() {
        home.close();
    }

    @BeforeEach
    void goElsewhere(@TempDir Path folder) throws IOException {
        away = new PaidModelCli(folder);
        away.questions(8);
        Files.copy(archive, folder.resolve("week1.shakedown"));
    }

    @AfterEach
    void leave() {
        away.close();
    }

    private long sweepsAway() {
        return away.cli.run("list sweeps").expect(0).out().lines().count() - 1;
    }

    @Test
    void aFileAndItsImportShowWhatTheSweepDid() throws IOException {
        List<String> commands =
                List.of("report %s --format json", "export %s --transcripts", "show %s 3", "show %s 1", "analyze %s");
        for (String command : commands) {
            assertThat(away.cli
                            .run(command.formatted("week1.shakedown"))
                            .expect(0)
                            .out())
                    .isEqualTo(home.cli.run(command.formatted("week1")).out());
        }
        assertThat(sweepsAway()).isZero();

        assertThat(away.cli.run("import week1.shakedown").expect(0).out()).startsWith("Imported sweep");
        assertThat(away.cli.run("import week1.shakedown").expect(0).out()).contains("already here");
        assertThat(sweepsAway()).isEqualTo(1);
        away.cli.run("export latest --format archive --out again.shakedown").expect(0);
        assertThat(TestingArchives.unpack(away.cli.folder.resolve("again.shakedown")))
                .isEqualTo(TestingArchives.unpack(archive));

        away.cli.run("extend week1 --repeats 2").expect(0);
        assertThat(away.requests()).isEqualTo(8);
        assertThat(away.cli.model("small").at("/calls/sent").asInt()).isEqualTo(16);
    }

    @Test
    void aJobComparesItsSweepWithAFile() {
        away.provider.script(request -> MockReply.chat(request, "No idea."));
        away.cli.run("run cases.jsonl").expect(0);
        String own = away.cli.report().at("/sweep/id").asString();

        assertThat(away.cli
                        .run("compare week1.shakedown:small latest:small --fail-on-regression")
                        .expect(1)
                        .out())
                .contains("worse");
        assertThat(away.cli
                        .run("compare week1.shakedown:large latest")
                        .expect(2)
                        .err())
                .contains("has no model 'large'");
        assertThat(away.cli
                        .run("compare week2.shakedown:small latest")
                        .expect(2)
                        .err())
                .contains("no file week2.shakedown");
        assertThat(away.cli.run("resume week1.shakedown").expect(2).err()).contains("import it first");
        away.cli.run("import week1.shakedown").expect(0);
        assertThat(away.cli.report().at("/sweep/id").asString()).isEqualTo(own);
        assertThat(away.cli.run("compare week1.shakedown week1").expect(0).out())
                .contains("undecided");
    }

    @Test
    void aFilesRepliesAreReused() throws IOException {
        Files.copy(home.cli.folder.resolve("shakedown.yaml"), away.cli.folder.resolve("home.yaml"));
        int before = home.requests();
        away.cli
                .run("run cases.jsonl --config home.yaml --reuse week1.shakedown")
                .expect(0);
        assertThat(home.requests()).isEqualTo(before);
        assertThat(away.cli.model("small").at("/calls/reused").asInt()).isEqualTo(8);
    }

    @Test
    void anImportedSweepSendsNoKeyToAServerThatOnlyItNames() throws IOException {
        away.cli.write("shakedown.yaml", "default_models: [noop]\n");
        away.cli.run("import week1.shakedown").expect(0);
        int before = home.requests();
        assertThat(away.cli.run("extend week1 --repeats 2").expect(2).err()).contains("was imported", "'small'");
        assertThat(home.requests()).isEqualTo(before);
    }

    @Test
    void aKeyInAReplyOrAFileStaysOut() throws IOException {
        away.cli.write("leaky.csv", "prompt,expected\nRepeat " + PaidModelCli.KEY + ",it\n");
        away.provider.script(
                request -> MockReply.chat(request, request.headers().get("authorization")));
        away.cli.run("run leaky.csv").expect(0);

        assertThat(away.cli
                        .run("export latest --format archive --out leaky.shakedown")
                        .expect(0)
                        .err())
                .contains("[secret]");
        Map<String, String> files = TestingArchives.unpack(away.cli.folder.resolve("leaky.shakedown"));
        assertThat(files.values()).noneMatch(text -> text.contains(PaidModelCli.KEY));
        assertThat(new String(
                        Json.MAPPER
                                .readTree(files.get("files.jsonl"))
                                .path("content")
                                .binaryValue(),
                        UTF_8))
                .isEqualTo("prompt,expected\nRepeat [secret],it\n");
        assertThat(away.cli.run("show leaky.shakedown 1").expect(0).out()).contains("Bearer [secret]");
    }

    @Test
    void conversationsAreShownOnlyWhenAskedFor() {
        JsonNode first = Json.MAPPER.readTree(home.cli
                .run("export week1 --transcripts")
                .out()
                .lines()
                .findFirst()
                .orElseThrow());
        assertThat(first.at("/messages/1/parts/0/text").asString()).isEqualTo("It is 1.");
        assertThat(home.cli.run("export week1").out()).doesNotContain("messages");

        assertThat(home.cli
                        .run("report week1 --format html --transcripts")
                        .expect(0)
                        .out())
                .containsOnlyOnce("<details>")
                .contains("3 is the number", "&lt;script&gt;")
                .doesNotContain("<script>", "2 is the number");
        assertThat(home.cli.run("report week1 --format html").out()).doesNotContain("3 is the number");
        assertThat(home.cli.run("report week1 --transcripts").expect(2).err()).contains("--format html");
        assertThat(home.cli.run("export week1 --out a.shakedown").expect(2).err())
                .contains("--format archive");
    }

    @Test
    void theApiTakesAndGivesArchives() throws Exception {
        try (TestingService service = new TestingService(away.cli, "serve cases.jsonl")) {
            ApiClient api = service.api;
            byte[] whole = Files.readAllBytes(archive);
            assertThat(api.upload("/archives", Arrays.copyOf(whole, whole.length - 9))
                            .expect(422)
                            .detail())
                    .contains("cut short");
            api.post("/archives", "{}").expect(415);
            assertThat(api.status(
                            "POST /api/v1/archives HTTP/1.1",
                            "Host: localhost",
                            "Content-Type: application/zip",
                            "Content-Length: 2000000000"))
                    .isEqualTo(413);
            assertThat(api.get("/sweeps").path("total").asInt()).isZero();

            assertThat(api.upload("/archives", whole)
                            .expect(201)
                            .json()
                            .at("/counts/passed")
                            .asInt())
                    .isEqualTo(7);
            api.upload("/archives", whole).expect(200);
            Path download = Files.write(
                    away.cli.folder.resolve("download"),
                    api.ask("/sweeps/week1/archive").expect(200).response().body());
            assertThat(TestingArchives.unpack(download)).isEqualTo(TestingArchives.unpack(archive));

            assertThat(api.ask("/sweeps/week1/report?format=trials&transcripts=true")
                            .text())
                    .isEqualTo(home.cli.run("export week1 --transcripts").out());
            assertThat(api.ask("/sweeps/week1/report?format=html&transcripts=true")
                            .text())
                    .contains("3 is the number");
            api.ask("/sweeps/week1/report?format=csv&transcripts=true").expect(400);
        }
    }

    @Test
    void aSuiteThatIsTheWorkingFolderGivesAnArchiveNoCredentialAndNoEarlierArchive() throws IOException {
        List<String> secrets =
                List.of("header-4711", "query-4711", "gehéim-0123456789abc", "gehéim-0123456789abc-longer");
        away.cli.write(
                ".env", "LAB_KEY=anything\nPGPASSWORD=%s\nAUTHTOKEN=%s\n".formatted(secrets.get(2), secrets.get(3)));
        away.cli.write(".envrc", "export OTHER=unknown");
        away.cli.write("shakedown.yaml", """
                providers:
                  lab: {base_url: "%s?key=query-4711", api_key_env: LAB_KEY, headers: {X-Auth: header-4711}}
                models:
                  small: {provider: lab, id: tiny}
                """.formatted(away.provider.url()));
        away.cli.write("notes.txt", "anything " + String.join(" ", secrets));
        away.cli.run("run . --models small").expect(0);
        away.cli.run("export latest --format archive --out week2.shakedown").expect(0);

        Map<String, String> files = TestingArchives.unpack(away.cli.folder.resolve("week2.shakedown"))
                .get("files.jsonl")
                .lines()
                .map(Json.MAPPER::readTree)
                .collect(Collectors.toMap(
                        file -> file.path("path").asString(),
                        file -> new String(file.path("content").binaryValue(), UTF_8)));
        assertThat(files)
                .doesNotContainKeys(".envrc", "week1.shakedown")
                .containsEntry("notes.txt", "anything [secret] [secret] [secret] [secret]");
    }
}
