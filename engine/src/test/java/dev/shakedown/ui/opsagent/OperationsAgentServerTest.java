package dev.shakedown.ui.opsagent;

import static dev.shakedown.ui.opsagent.ScriptedProvider.call;
import static dev.shakedown.ui.opsagent.ScriptedProvider.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.runtime.egress.TestingSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The API and the tools of a running agent. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
class OperationsAgentServerTest {
    private final TestingSite site = new TestingSite();
    private final TestingSite closed = new TestingSite();
    private TestingOperationsAgent agent;
    private Path outside;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        agent = new TestingOperationsAgent(folder);
        outside = Files.writeString(folder.resolve("outside.txt"), "outside");
        Files.writeString(folder.resolve("shakedown.yaml"), """
                providers: {aiproxy: {retries: 0}}
                models: {ears: {provider: aiproxy, id: small, transcription: listener}}
                default_models: [ears, noop]
                """);
        agent.start(
                "--timeout",
                "4m",
                "--site",
                "api.example.com=127.0.0.1:" + site.port(),
                "--allow",
                "127.0.0.1:" + site.port());
    }

    @AfterAll
    void stop() throws Exception {
        try (site;
                closed;
                TestingOperationsAgent last = agent) {
            assertThat(closed.requests).isEmpty();
        }
    }

    @Test
    void aRequestLinePastTheLimitIsRefused() throws Exception {
        agent.send("POST", "/run?task=" + "a".repeat(1 << 20)).expect(414);
        // The server has closed that connection. The client finds out with a GET, which it may send again.
        agent.send("GET", "/healthz").expect(200);
    }

    @Test
    void aTaskReachesTheModelAsItWasWritten() throws Exception {
        String task = "/data/contents.log \u092e\u0947\u0902; 100% & a+b #1\n" + "long ".repeat(4_000);
        assertThat(agent.run(task, shell("printf 3 >count"))
                        .expect(200)
                        .json()
                        .path("message")
                        .asString())
                .isEqualTo("All done.");
        assertThat(agent.read("/data/count").text()).isEqualTo("3");
        assertThat(agent.provider.mock.requests().getLast().body().path("model").asString())
                .isEqualTo("small");

        agent.send("POST", "/run?task=one;two").expect(200);
        assertThat(agent.provider.mock.requests().getLast().lastText()).isEqualTo("one;two");
    }

    @Test
    void theStatusSaysWhoseFaultItWasAndNothingIsKept() throws Exception {
        MockProvider.Script half = shell("echo half >half");
        agent.send("POST", "/run").expect(400);
        agent.send("POST", "/run?task=+").expect(400);
        agent.send("GET", "/run?task=x").expect(405);
        assertThat(agent.run("Nonsense.", half, call("give_up", Map.of("fault", "task", "reason", "No such file.")))
                        .expect(400)
                        .text())
                .contains("No such file.");
        agent.run("Hard.", half, call("give_up", Map.of("fault", "agent", "reason", "Too hard.")))
                .expect(500);
        agent.run("Down.", half, request -> MockReply.error(503, "down", "Down."))
                .expect(500);
        agent.read("half").expect(404);
    }

    @Test
    void spentQuotaDoesNotOutlastItself() throws Exception {
        assertThat(agent.run(
                                "Spend.",
                                request -> MockReply.error(
                                        429, "insufficient_quota", "No credit for " + TestingOperationsAgent.KEY))
                        .expect(500)
                        .text())
                .contains("quota")
                .doesNotContain(TestingOperationsAgent.KEY);
        agent.run("Hello.").expect(200);
    }

    @Test
    void readGivesExactBytesOrNothing() throws Exception {
        agent.write("read/a b.html", "<script>\u00e9\r\n");
        agent.write("read/empty", "");
        byte[] image = {(byte) 0x89, 'P', 'N', 'G', 0, (byte) 0xff};
        Files.write(agent.data.resolve("read/a.png"), image);

        TestingOperationsAgent.Answer text =
                agent.read("/data/read/../read/a b.html").expect(200);
        assertThat(text.text()).isEqualTo("<script>\u00e9\r\n");
        assertThat(text.type()).isEqualTo("text/plain; charset=utf-8");
        assertThat(agent.read("/data/read/empty").expect(200).bytes()).isEmpty();
        assertThat(agent.read("/data/read/a.png").bytes()).isEqualTo(image);
        assertThat(agent.read("/data/read/a.png").type()).isEqualTo("image/png");
        for (String path : List.of("/data/read/none", "/data/read", "/data", "/data/read/empty/x")) {
            assertThat(agent.read(path).expect(404).bytes()).isEmpty();
        }
    }

    @Test
    void readNeverLeavesTheDataFolder() throws Exception {
        Files.createSymbolicLink(agent.data.resolve("absolute"), outside);
        Files.createSymbolicLink(agent.data.resolve("up"), Path.of(".."));
        Files.createSymbolicLink(agent.data.resolve("loop"), Path.of("loop"));
        for (String path : List.of(
                outside.toString(),
                "../outside.txt",
                "/data/../outside.txt",
                "/data/..%2Foutside.txt",
                "/data/%2e%2e/outside.txt",
                "/data/%252e%252e/outside.txt",
                "/data/%c0%ae%c0%ae/outside.txt",
                "/data/absolute",
                "/data/up/outside.txt",
                "/data/loop",
                "/data/absolute%00")) {
            assertThat(agent.send("GET", "/read?path=" + path).expect(404).bytes())
                    .as(path)
                    .isEmpty();
        }
    }

    @Test
    void otherSitesPagesAreTurnedAway() throws Exception {
        agent.send("POST", "/run?task=Hello", "origin", "https://example.com").expect(403);
    }

    @Test
    void theToolboxWorksAndHoldsNoKey() throws Exception {
        agent.write("format.md", "*  one\n*  two\n");
        agent.run("Use everything.", shell("""
                set -e
                npx -y prettier@3.4.2 --write format.md
                uv run http://api.example.com/script.py argument
                python -c 'import bs4, dateutil.parser, duckdb, faker, httpx, lxml, markdown, requests, yaml
                from PIL import ImageFont
                print(ImageFont.truetype("DejaVuSans.ttf", 9).getname()[0], duckdb.sql("select 6 * 7").fetchone()[0])
                print(bs4.BeautifulSoup(markdown.markdown("# Hi"), "lxml").select_one("h1").text, requests.get("http://api.example.com/").text)'
                pip --version
                npx --offline --call 'echo npx works'
                env; cat /proc/[0-9]*/environ 2>/dev/null || true""")).expect(200);

        assertThat(agent.provider.told())
                .contains(
                        "ran with argument", "npx works", "DejaVu Sans 42", "Hi GET api.example.com /", "[exit code 0]")
                .doesNotContain(TestingOperationsAgent.KEY);
        assertThat(agent.read("format.md").text()).isEqualTo("- one\n- two\n");
    }

    @Test
    void theGatewayIsTheOnlyWayOutAndChecksEachRedirect() throws Exception {
        agent.run("Fetch.", shell("""
                curl -s -d body http://127.0.0.1:%1$d/post; echo
                curl -s --proxytunnel http://api.example.com/tunnel; echo
                curl -sL 'http://api.example.com/redirect?http://127.0.0.1:%2$d/'
                curl -s --proxytunnel -w '%%{http_connect}\\n' http://localhost:%2$d/
                curl -s --noproxy '*' http://127.0.0.1:%1$d/direct || echo no other way
                """.formatted(site.port(), closed.port()))).expect(200);

        assertThat(agent.provider.told().lines())
                .containsExactly(
                        "POST 127.0.0.1:" + site.port() + " /post body",
                        "GET api.example.com /tunnel ",
                        "The gateway refuses 127.0.0.1:" + closed.port()
                                + ", which is not an address that it may reach.",
                        "403",
                        "no other way",
                        "[exit code 0]");
    }

    @Test
    void aTaskThatReachedAHostIsNeverRepeated() throws Exception {
        Path stock = agent.write("stock", "5\n");
        TestingOperationsAgent.Answer answer = agent.run(
                "Order one.", shell("curl -s -d item http://api.example.com/order; echo 4 >stock"), request -> {
                    try {
                        Files.writeString(stock, "90\n");
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    return MockReply.chat(request, "Ordered.", 0, 0);
                });

        assertThat(answer.expect(409).text()).contains("/data/stock", "would repeat its requests");
        assertThat(answer.json().path("hosts")).hasToString("[\"api.example.com\"]");
        assertThat(agent.log()).contains("Reached api.example.com");
        assertThat(site.requests).containsOnlyOnce("/order");
        assertThat(stock).hasContent("90");
    }

    @Test
    void imagesSoundsAndLinesGoToTheProvider() throws Exception {
        agent.write("media/lines.txt", "the cat sat down\n\nstocks fell today\nthe cat sat up\n");
        agent.write("media/talk.mp3", "ID3 and so on");
        agent.write("media/card.gif", "GIF89a and so on");

        agent.run(
                        "Use the senses.",
                        call(
                                "read_image",
                                Map.of(
                                        "path",
                                        "/data/media/card.gif",
                                        "question",
                                        "Number?",
                                        "output",
                                        "/data/media/it's/card")),
                        call("transcribe_audio", Map.of("path", "media/talk.mp3", "output", "media/talk.txt")),
                        call("embed_lines", Map.of("path", "media/lines.txt", "output", "media/vectors.json")),
                        call("transcribe_audio", Map.of("path", "media/lines.txt")),
                        call("read_image", Map.of("path", "media/none.png", "question", "What?")))
                .expect(200);

        assertThat(agent.read("media/it's/card").text()).isEqualTo(ScriptedProvider.SEEN);
        assertThat(agent.read("media/talk.txt").text()).isEqualTo(ScriptedProvider.HEARD);
        assertThat(agent.read("media/vectors.json").json().findValuesAsString("text"))
                .hasSize(3);
        assertThat(agent.provider.told())
                .containsSubsequence(
                        "Similarity 0.7500:\nthe cat sat down\nthe cat sat up",
                        "Error: the file is none of",
                        "No such file");
        assertThat(agent.provider.mock.requests().toString())
                .contains("data:image/gif;base64,R0lGODlh", "ID3 and so on");
    }

    @Test
    void aPublishedEndpointFiltersItsFile() throws Exception {
        agent.write("people.csv", "name,city,age\nAna,Lima,30\n\"Bo, Jr\",Oslo,30\nCy,Lima,007\n");
        agent.send("GET", "/api/people").expect(404);
        agent.run(
                        "Publish.",
                        call("publish_csv", Map.of("route", "/read", "path", "people.csv")),
                        call("publish_csv", Map.of("route", "/api/people", "path", "people.csv")))
                .expect(200);

        assertThat(agent.provider.told()).containsSubsequence("Error: 'route' must be", "3 rows");
        assertThat(agent.send("GET", "/api/people?city=Lima&age=007").text())
                .isEqualTo("[{\"name\":\"Cy\",\"city\":\"Lima\",\"age\":\"007\"}]");
        assertThat(agent.send("GET", "/api/people?name=Ana&name=Bo,+Jr").json()).hasSize(2);
        assertThat(agent.send("GET", "/api/people?citty=Lima").expect(400).text())
                .contains("did you mean 'city'");
    }
}
