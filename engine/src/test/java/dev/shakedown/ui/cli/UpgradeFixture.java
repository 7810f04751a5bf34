package dev.shakedown.ui.cli;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.testing.Eventually;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes a new fixture for {@link UpgradeTest}, and runs only when named: {@code mvn test -Dtest=UpgradeFixture
 * -Dsurefire.failIfNoSpecifiedTests=false}. Every model in it is scripted or a mock.
 */
class UpgradeFixture {
    static final Path FIXTURES = Path.of("src/test/resources/upgrades");

    private static final List<String> SWEEPS = List.of("kinds", "paid", "killed");

    private static final Map<String, String> SUITE = Map.of(
            "greeting/task.yaml", """
            variables: {who: name}
            prompt: Output `greeting`, with the value "héllo {{who}}".
            environment: terraform
            tags: [easy]
            checks: [{name: greets, expect: "outputs.greeting == 'héllo ' + vars.who"}]
            """,
            "greeting/solution/main.tf", "output \"greeting\" {\n  value = \"héllo {{who}}\"\n}\n",
            "note/task.yaml", """
            prompt: Write "done" to note.txt.
            environment: sandbox
            checks: [{name: noted, file: note.txt, equals: done}]
            """,
            "note/solution/replies.yaml", """
            - calls: [{tool: shell, arguments: {command: echo done > note.txt}}]
            - It is written.
            """,
            "capital/task.yaml", """
            prompt: 日本の首都は?
            checks: [{name: names it, contains: 京都}]
            solution: 東京
            """);

    @Test
    void write(@TempDir Path folder) throws Exception {
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            sweep(paid);
            killASweep(paid);
            String url = paid.cli.environment.get("SHAKEDOWN_DATABASE_URL");
            TestingDatabase.execute(
                    url,
                    "UPDATE shakedown.attempt SET host = 'example'",
                    "UPDATE shakedown.snapshot SET origin = '/srv/suites/' || name");
            Path fixture = Files.createDirectory(
                    Files.createDirectories(FIXTURES).resolve("schema-" + TestingDatabase.newestSchema()));
            Files.writeString(fixture.resolve("dump.sql"), dump(url));
            for (String sweep : List.of("kinds", "paid")) {
                paid.cli
                        .run("export " + sweep + " --format archive --out " + sweep + ".shakedown")
                        .expect(0);
                Files.copy(folder.resolve(sweep + ".shakedown"), fixture.resolve(sweep + ".shakedown"));
            }
            ObjectNode shown = Json.MAPPER.createObjectNode();
            SWEEPS.forEach(sweep -> shown.set(sweep, UpgradeTest.shown(paid.cli, sweep)));
            Files.writeString(fixture.resolve("shown.json"), shown.toPrettyString() + "\n");
        }
    }

    /** One sweep has each kind of record, an earlier grade and a review; the other has run out of budget. */
    private static void sweep(PaidModelCli paid) throws IOException {
        for (Map.Entry<String, String> file : SUITE.entrySet()) {
            paid.cli.write("kinds/" + file.getKey(), file.getValue());
        }
        paid.cli.run("run kinds --models oracle sloppy noop --name kinds").expect(0);
        paid.cli.write("kinds/capital/task.yaml", SUITE.get("capital/task.yaml").replace("京都", "東京"));
        paid.cli.run("regrade kinds").expect(0);
        paid.cli.run("review kinds note:noop:1 --fail --why idle").expect(0);

        paid.questions(6);
        paid.provider.script(request -> PaidModelCli.number(request) == 2
                ? MockReply.error(400, "bad_request", "Not today.")
                : PaidModelCli.right(request));
        paid.cli
                .run("run cases.jsonl --name paid --concurrency 1 --budget 0.0006")
                .expect(3);
    }

    /** Leaves four of the six trials passed, and two with calls that never got their replies. */
    private static void killASweep(PaidModelCli paid) throws Exception {
        int before = paid.requests();
        AtomicInteger answered = new AtomicInteger();
        CountDownLatch killed = new CountDownLatch(1);
        paid.provider.script(request -> {
            if (answered.incrementAndGet() > 4) {
                killed.await();
            }
            return PaidModelCli.right(request);
        });
        Process run = paid.cli.start("run cases.jsonl --name killed --concurrency 2");
        try {
            paid.provider.awaitRequests(before + 6);
            Eventually.holds(() -> paid.cli.trials().size() == 4);
        } finally {
            run.destroyForcibly().waitFor();
            killed.countDown();
        }
        Eventually.holds(() -> paid.cli.report().at("/sweep/status").asString().equals("interrupted"));
    }

    /** Plain statements, which JDBC can run. */
    private static String dump(String url) throws IOException, InterruptedException {
        Process dump = new ProcessBuilder("pg_dump", "--schema=shakedown", "--column-inserts", "--no-owner", url)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String text = dump.inputReader()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("--") && !line.startsWith("\\"))
                .collect(Collectors.joining("\n", "", "\n"));
        if (dump.waitFor() != 0) {
            throw new IOException("pg_dump failed");
        }
        return text;
    }
}
