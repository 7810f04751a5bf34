package dev.shakedown.ui.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.LevelledQuestions;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;

/** The web app in Chromium, against a real service. The tests share both, since each takes seconds to start. */
@Timeout(900)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardTest {
    private static final String HTML = "<img id=planted src=x onerror=\"window.planted=1\"></pre></p>"
            + "<script>window.planted=1</script><a id=planted href=javascript:void(0)>&amp;</a>";
    private static final String PROGRESS = "[aria-label=Progress]";
    private static final String STATUS = ".heading .badge";

    private static BrowserTab tab;
    private static DashboardService site;
    private static String mixed;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        tab = new BrowserTab();
        site = new DashboardService(folder);
        tab.open(site.url(""));
        signIn(DashboardService.TOKEN);
        tab.shows("h1", "Sweeps");
    }

    @AfterAll
    static void stop() throws IOException {
        try (DashboardService service = site;
                BrowserTab browser = tab) {
            // Both are closed, the browser first.
        }
    }

    @BeforeEach
    void reset() {
        site.relay.mend();
        site.provider.script(DashboardService::right);
        tab.emulate(1280, "light");
    }

    @AfterEach
    void theBrowserHasNoComplaint() {
        assertThat(tab.complaints()).isEmpty();
    }

    @Test
    @Order(1)
    void anEmptyListFillsWhenAnotherProcessRunsASweep() {
        open("compare");
        tab.shows("main", "Nothing to compare yet");
        open("");
        tab.shows("main", "No sweeps yet");
        site.sweep("few.jsonl --models oracle --name first", 0);
        tab.shows("tbody tr", "first", "oracle scripted", "Finished");

        tab.press("/", "no such name");
        tab.shows("main", "No sweep matches");
        tab.click("a", "Clear the filters");
        tab.click("tbody a", "first");
        tab.click(".tabs a", "Failures");
        tab.shows("main", "No failures");
    }

    @Test
    void aSweepIsSizedStartedWatchedAndSteered() throws Exception {
        Semaphore replies = holdReplies();
        open("new");
        tab.shows("aside", "Choose at least one suite and one model");
        tab.click(".choices strong", "few");
        tab.click(".choices strong", "small");
        tab.fill("[name=name]", "steered");
        tab.fill("[name=repeats]", "2");
        tab.fill("[name=budget_usd]", "5");
        tab.click("summary", "More settings");
        tab.fill("[name=concurrency]", "2");
        tab.fill("[name=tasks]", "nothing-like-it");
        tab.shows("aside [role=alert]", "nothing-like-it");
        tab.fill("[name=tasks]", "q*");
        tab.shows("aside", "8 trials", "4 tasks × 1 model × 2 repeats", "$0.000", "estimated cost");
        tab.click("button", "Start the sweep");

        tab.shows("h1", "steered");
        tab.shows(PROGRESS, "0 of 8", "Time left", "2 trials under way", "of $5.00");
        tab.counts("[aria-label='Under way'] li", 2);
        replies.release(2);
        tab.shows(PROGRESS, "2 of 8", "2 passed", "2 trials under way");
        tab.shows("[aria-label=Leaderboard] tbody", "small 100.0%");

        // The sweep hears of a change a moment after the page shows it.
        String halted = "(await (await fetch('api/v1/sweeps/steered')).json()).activity.halted";
        tab.click("button", "Pause");
        tab.shows(STATUS, "Paused");
        tab.holds(halted, true);
        tab.click("button", "Resume");
        tab.shows(STATUS, "Running");
        tab.holds(halted, false);
        Eventually.holds(() -> replies.getQueueLength() == 2);

        tab.click("button", "Cancel");
        tab.press(Keys.ESCAPE);
        tab.counts("dialog", 0);
        tab.click("button", "Cancel");
        tab.click("dialog button", "Cancel the sweep");
        tab.shows(STATUS, "Stopping");
        tab.shows(".waiting", "Calls that were already sent");
        tab.holds(halted, true);
        replies.release(2);
        tab.shows(STATUS, "Cancelled");

        site.provider.script(DashboardService::right);
        tab.click("button", "Resume");
        tab.shows("dialog", "4 trials left to run");
        tab.fill("dialog [name=budget]", "7");
        tab.click("dialog button", "Resume the sweep");
        tab.shows(STATUS, "Finished");
        tab.shows(PROGRESS, "8 of 8", "8 passed", "of $7.00");
        tab.counts(".plot canvas", 2);
        tab.holds(
                "(await (await fetch(document.querySelector('.menu a[href$=json]').href)).json()).models[0].passed",
                8L);
    }

    @Test
    void aViewThatLosesItsConnectionSaysSoAndEndsUpRight() throws InterruptedException {
        Semaphore replies = holdReplies();
        CompletableFuture<String> run = inBackground("few.jsonl --models scarce --name rationed");
        open("");
        tab.click("tbody a", "rationed");
        tab.shows(".waiting", "Rate limit: scarce", "3 waiting");

        site.relay.cut();
        tab.shows(".disconnected", "Disconnected");
        replies.release(4);
        run.join();
        tab.shows(PROGRESS, "0 of 4");

        site.relay.mend();
        tab.shows(PROGRESS, "4 of 4", "$0.00056");
        tab.shows(STATUS, "Finished");
        tab.counts(".disconnected .notice, .waiting", 0);
    }

    @Test
    void aTranscriptFullOfHtmlIsShownLiveAndAsText() throws IOException {
        site.cli.write("markup/page/task.yaml", """
                prompt: %s
                environment: {type: sandbox}
                checks: [{name: %1$s, file: page.html, equals: something else}]
                """.formatted(Json.write(HTML)));
        String command = "tee page.html <<'END'\n" + HTML + "\nEND";
        Semaphore replies = new Semaphore(0);
        site.provider.script(request -> {
            replies.acquire();
            return switch (request.body().path("messages").size()) {
                case 2 -> DashboardService.call(HTML, "shell", Json.write(Map.of("command", command)));
                case 4 -> DashboardService.call("Again.", "<b id=planted>", HTML);
                default ->
                    MockReply.chat(
                            request,
                            "```" + HTML + "\n" + HTML + "\n```\n\u202Eback\u001b[2J" + "x".repeat(9000) + " last");
            };
        });
        CompletableFuture<String> run = inBackground("markup --models small --name <i/id=planted>name");
        open("");
        tab.click("tbody a", "<i/id=planted>name");
        tab.click("[aria-label='Under way'] a", "page");
        tab.shows(".message.user", HTML);
        tab.shows(STATUS, "Running");

        replies.release();
        tab.shows(".message.assistant", "Turn 1", "Calls shell", "command: tee page.html <<'END' " + HTML);
        tab.shows(".message.tool", HTML + " [exit code 0]");
        tab.shows(STATUS, "Running");
        tab.click("summary", "Reasoning");
        tab.shows(".reasoning", HTML);

        replies.release(2);
        String sweep = run.join();
        tab.shows(STATUS, "Failed");
        tab.shows(".message.assistant", "Calls <b id=planted> " + HTML, HTML + " " + HTML, "\\u202eback\\u001b[2J");
        tab.click(".message button", "Show all");
        tab.shows(".message.assistant", "xxx last");
        tab.shows(".checks summary", HTML);
        tab.shows(".checks pre", "onerror");
        tab.shows("[aria-label='Failure analysis']", "Wrong result", "Blame The model", "<img id=planted");
        assertNothingPlanted();

        for (String view : List.of("trials", "failures")) {
            open("sweeps/" + sweep + "/" + view);
            tab.shows("main .card", "<img id=planted");
            assertNothingPlanted();
        }
        assertFitsAPhone("sweeps/" + sweep + "/trials/0-0-1", ".checks");
    }

    @Test
    void aTerraformTrialShowsWhatEachTurnChangedAndItsLogs() throws IOException {
        site.cli.write("infra/port/task.yaml", """
                prompt: Give the port as an output.
                environment: terraform
                checks: [{name: the port is 22, expect: outputs.port == 22}]
                """);
        String code = "```hcl\n" + "# A remark.\n".repeat(9) + "output \"port\" {\n  value = %s\n}\n```";
        site.provider.script(request -> MockReply.chat(
                request, code.formatted(request.body().path("messages").size() > 2 ? "23" : "var.missing"), 1000, 20));
        String trial = "sweeps/" + site.sweep("infra --models small", 0) + "/trials/0-0-1";

        open(trial);
        tab.shows(".checks", "the port is 22", "23");
        tab.click(".tabs a", "Code");
        tab.shows("[aria-label='Code of turn 2']", "main.tf +1 −1", "7 unchanged lines");
        tab.shows(".diff .removed", "11 − value = var.missing");
        tab.shows(".diff .added", "11 + value = 23");
        tab.click(".tabs a", "Logs");
        tab.shows(".logs details[open]", "turn-2/apply.log");
        tab.click("summary", "turn-1/validate.log");
        tab.shows(".logs pre", "Reference to undeclared input variable");
        assertFitsAPhone(trial + "/code", ".diff");
        assertFitsAPhone(trial + "/logs", ".logs pre");
    }

    @Test
    void screenshotsAreShown() throws InterruptedException {
        String sweep =
                TrialWithScreenshot.store(site.cli, "xo_list.png", tab.browser().getScreenshotAs(OutputType.BASE64));
        assertFitsAPhone("sweeps/" + sweep + "/trials/0-0-1/screenshots", ".screenshot img");
        tab.shows(".screenshot", "xo_list.png");
        tab.holds("document.querySelector('.screenshot img').naturalWidth", 1280L);
    }

    @Test
    void aSweepOfSeveralSuitesIsScoredOnEach() throws IOException {
        site.cli.write("odd.jsonl", "{\"prompt\": \"3 is the number.\", \"expected\": 4}\n");
        open("sweeps/" + site.sweep("few.jsonl odd.jsonl --models small --seed 5", 0));
        tab.shows(".heading", "Seed 5");
        tab.shows("[aria-label='By suite']", "Model few odd", "small 100.0% 51–100% 0.0% 0–79%");
        tab.click("[aria-label='By suite'] td:last-child a", "0.0%");
        tab.shows(".filters [role=status]", "1 trial");
    }

    @Test
    void aFeedLosesNoRowAsTrialsComeAndGo() {
        assertThat(tab.evaluate("""
                Promise.all([import('preact'), import('./views/sweep/recent.js')]).then(([{render}, {latest}]) => {
                  const box = document.createElement('div');
                  const sweep = {id: 's', models: [], settings: {repeats: 1}};
                  return ['abcdefgh', 'efijklmn', 'joplqrst'].map((tasks) => {
                    render(latest(sweep, [...tasks].map((task) => ({id: task, task, model: '', status: 'passed'}))), box);
                    return [...box.querySelectorAll('.clipped')].map((cell) => cell.textContent).join('');
                  });
                })
                """)).isEqualTo(List.of("abcdefgh", "efijklmn", "joplqrst"));
    }

    @Test
    void theGridIsPagedSearchedAndWalkedByKeyboard() {
        open("sweeps/" + mixed() + "/tasks");
        tab.shows(".pager", "1–50 of 120 tasks");
        tab.click(".pager a", "Next");
        tab.shows(".pager", "51–100 of 120 tasks");
        tab.shows("tbody tr:first-child", "q51");
        tab.click(".pager a", "Previous");
        tab.shows(".pager", "1–50 of");

        tab.press("/", "q11");
        tab.counts("tbody tr", 11);
        tab.press(Keys.TAB);
        tab.holds("document.activeElement.ariaLabel", "q11, oracle: 1 passed");
        tab.press(Keys.ARROW_DOWN, Keys.ARROW_RIGHT);
        tab.holds("document.activeElement.ariaLabel", "q110, small: 1 failed");
        tab.press(Keys.ENTER);
        tab.shows("h1", "q110");
        tab.shows(".message.assistant", "No idea.");
        tab.holds("document.activeElement.tagName", "MAIN");

        tab.browser().navigate().back();
        tab.counts("tbody tr", 11);
        tab.holds("document.querySelector('input[type=search]').value", "q11");
    }

    @Test
    void failuresAreGroupedByFaultAndLeadToTheirTrials() {
        open("sweeps/" + mixed());
        tab.shows("[aria-label=Leaderboard] tbody", "oracle scripted 100.0% 97–100%", "small 49.6% 41–58%");
        tab.click(".tabs a", "Failures");
        tab.shows("[aria-label=\"The model's fault\"]", "Wrong result", "small × 60");
        tab.shows("[aria-label=\"Not the model's fault\"]", "Unavailable (provider)", "small × 1");
        tab.click(".groups a", "small × 60");
        tab.shows(".pager", "1–50 of 60 trials");
        tab.click(".pager a", "Next");
        tab.counts("tbody tr", 10);

        tab.browser().navigate().refresh();
        tab.shows(".pager", "51–60 of 60 trials", "First");
        tab.click("[aria-label='Filter by cause'] option", "Unavailable");
        tab.counts("tbody tr", 1);
        tab.click("tbody a", "q7");
        tab.shows("[aria-label='Failure analysis']", "The provider, so it is not in the score");
    }

    @Test
    void modelsAndSweepsAreCompared() {
        open("sweeps/" + mixed());
        tab.click(".heading a", "Compare");
        tab.shows(".verdict", "small is worse than oracle", "−50.4 points", "119 shared tasks");
        tab.shows("[aria-label='Side by side']", "Pass rate 100.0% 49.6%", "Errors 0 1");
        tab.shows("[aria-label='Tasks on which they differ']", "0 better, 60 worse", "q2 1/1 0/1");
        tab.click("[aria-label='Swap the two']", "");
        tab.shows(".verdict", "is better than small", "+50.4 points");

        String improved = site.sweep("many.jsonl --models oracle small --name improved", 0);
        open("compare?baseline_sweep=" + mixed() + "&candidate_sweep=" + improved);
        tab.shows("[aria-label='Every model of both sweeps']", "100.0% 100.0% 0.0", "Undecided", "49.6% 100.0% +50.4");
        tab.click("a.name", "small");
        tab.shows(".verdict", "small in improved is better than small in mixed");
    }

    @Test
    void whatIsMissingOrOutOfReachIsSaid() {
        open("sweeps/" + mixed() + "/trials/9-9-9");
        tab.shows("[role=alert]", "Not found");
        open("sweeps/nothing-like-it");
        tab.shows("[role=alert]", "Not found", "nothing-like-it");
        open("%zz");
        tab.shows("main", "There is no such page");

        site.relay.cut();
        open("new");
        tab.shows("[role=alert]", "The service does not answer");
        site.relay.mend();
        tab.click("button", "Try again");
        tab.shows(".choices", "many 120 tasks");
    }

    @Test
    void aLinkOutlastsSigningIn() {
        String view = "sweeps/" + mixed() + "/trials?status=error";
        tab.browser().manage().deleteAllCookies();
        tab.evaluate("fetch('api/v1/session', {method: 'DELETE'}).then(() => null)");
        open(view);
        tab.browser().navigate().refresh();
        signIn("not-the-token");
        tab.shows("[role=alert]", "token");
        signIn(DashboardService.TOKEN);
        tab.shows("tbody", "q7");
    }

    @Test
    void theThemeFollowsTheSystemUntilOneIsChosen() {
        String background = "getComputedStyle(document.documentElement).backgroundColor";
        open("");
        tab.holds(background, "rgb(246, 247, 249)");
        tab.emulate(1280, "dark");
        tab.holds(background, "rgb(14, 16, 21)");
        tab.click("[aria-label='Switch to the light theme']", "");
        tab.browser().navigate().refresh();
        tab.holds(background, "rgb(246, 247, 249)");
        tab.click("[aria-label='Switch to the dark theme']", "");
        tab.holds("localStorage.length", 0L);
    }

    @Test
    void everyViewFitsAPhone() {
        String sweep = "sweeps/" + mixed();
        assertFitsAPhone("", "tbody");
        assertFitsAPhone("new", ".choices");
        assertFitsAPhone(sweep, ".plot canvas");
        assertFitsAPhone(sweep + "/tasks", ".cell");
        assertFitsAPhone(sweep + "/trials", "tbody .badge");
        assertFitsAPhone(sweep + "/failures", ".groups");
        assertFitsAPhone("compare?baseline_sweep=" + mixed(), ".verdict");
    }

    @Test
    void figuresNeverRoundToAFalsehood() {
        assertThat(tab.evaluate("""
                import('./lib/format.js').then(({percent, money, duration, points}) => [
                  percent(0.99999), percent(0.00001), percent(1), percent(0.999, 0),
                  money(null), money(0), money(0.0000123), money(0.05), money(0.0999999), money(1234.5),
                  duration(999.7), duration(59_700), duration(3_599_900), points(-0.0001)].join(' | '))
                """))
                .isEqualTo("99.9% | 0.1% | 100.0% | 99% | unknown | $0.00 | $0.0000123 | $0.05 | $0.10 | $1,234.50"
                        + " | 1.0 s | 1 min 0 s | 1 h 0 min | 0.0");
    }

    @Test
    void aDiffHoldsBothTextsAndKeepsAllThatItCan() {
        assertThat(tab.evaluate("""
                import('./lib/diff.js').then(({diff}) => {
                  const lines = (word) => [...word].map((letter) => letter + '\\n').join('');
                  const side = (rows, other) => rows.filter((row) => row.kind !== other).map((row) => row.text).join('');
                  const long = 'ab'.repeat(1500);
                  return [['abcabba', 'cbabac'], ['', 'ab'], ['aa', 'aaa'], ['x' + long + 'x', 'y' + long + 'y']].map(([old, next]) => {
                    const rows = diff(lines(old), lines(next));
                    const whole = side(rows, 'added') === old && side(rows, 'removed') === next;
                    return whole && rows.filter((row) => row.kind === 'same').length;
                  });
                })
                """))
                .as("the lines kept; none of a file that is too long to align")
                .isEqualTo(List.of(4L, 0L, 2L, 0L));
    }

    /** On 120 tasks, {@code oracle} passes all; {@code small} fails the even ones and has an error on the seventh. */
    @Test
    void levelsArePlottedAlikeInTheDashboardAndInTheReport() throws IOException {
        LevelledQuestions.write(site.cli);
        site.cli.write(
                "shakedown.yaml",
                Files.readString(site.cli.folder.resolve("shakedown.yaml"))
                        + LevelledQuestions.model(site.cli, "fading", 12, 10, 9, 5, 2, 1)
                        + LevelledQuestions.model(site.cli, "flat", 6, 6, 6, 6, 6));
        String sweep = site.sweep("levels.jsonl --models fading flat oracle", 0);
        site.cli.run("report latest --out levels.html").expect(0);

        for (String page :
                List.of(site.cli.folder.resolve("levels.html").toUri().toString(), site.url("sweeps/" + sweep))) {
            tab.open(page);
            tab.shows(".levels figcaption", "above 6 6.0 or higher", "3.8 3.2 to 4.3", "none no clear fall");
            tab.counts(".levels circle", 17);
            tab.counts(".levels .reach", 2);
            tab.counts(".levels :is(.curve, .half)", 2);
            // Where the mark and its interval are drawn, in levels as the dots give them, and whether the curve meets
            // it.
            tab.holds("""
                    [document.querySelector('.levels svg:has(.half)')].flatMap((plot) => {
                      const [first, second] = [...plot.querySelectorAll('circle')].map((dot) => dot.cx.baseVal.value);
                      const [mark, reach] = ['.half', '.reach'].map((part) => plot.querySelector(part).getBBox());
                      const middle = new DOMPoint(mark.x + mark.width / 2, mark.y + mark.height / 2);
                      return [reach.x, middle.x, reach.x + reach.width]
                        .map((x) => (1 + (x - first) / (second - first)).toFixed(1))
                        .concat(plot.querySelector('.curve').isPointInStroke(middle));
                    })""", List.of("3.2", "3.8", "4.3", true));
        }
        tab.shows("[aria-label='By level'] tbody", "83.3% 55–95%");
    }

    private static String mixed() {
        if (mixed == null) {
            site.provider.script(DashboardTest::oddOnesRight);
            mixed = site.sweep("many.jsonl --models oracle small --name mixed", 3);
            site.provider.script(DashboardService::right);
        }
        return mixed;
    }

    private static MockReply oddOnesRight(MockProvider.Sent request) {
        if (DashboardService.number(request) == 7) {
            return MockReply.error(500, "server_error", "It broke.");
        }
        return DashboardService.number(request) % 2 == 1
                ? DashboardService.right(request)
                : MockReply.chat(request, "No idea.");
    }

    private static Semaphore holdReplies() {
        Semaphore replies = new Semaphore(0);
        site.provider.script(request -> {
            replies.acquire();
            return DashboardService.right(request);
        });
        return replies;
    }

    private static CompletableFuture<String> inBackground(String arguments) {
        return CompletableFuture.supplyAsync(() -> site.sweep(arguments, 0), Thread::startVirtualThread);
    }

    private static void open(String view) {
        tab.open(site.url(view));
    }

    private static void signIn(String token) {
        tab.fill("[name=token]", token);
        tab.press(Keys.ENTER);
    }

    private static void assertNothingPlanted() {
        assertThat(tab.evaluate("typeof window.planted + document.querySelectorAll('main :is(script, img)').length"))
                .isEqualTo("undefined0");
    }

    /** Only the grid scrolls sideways, no card cuts off what it holds, and each status has a shape and a name. */
    private static void assertFitsAPhone(String view, String drawn) {
        tab.emulate(375, "light");
        open(view);
        tab.holds("document.querySelector('" + drawn + "') !== null", true);
        tab.holds("""
                [document.documentElement, ...document.querySelectorAll('.card, .scroller:not(:has(.grid))')]
                  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.innerText.slice(0, 40))
                """, List.of());
        tab.holds("""
                [...document.querySelectorAll('.badge, .mark')]
                  .every((status) => status.querySelector('path[d]') && (status.ariaLabel || status.textContent))
                """, true);
    }
}
