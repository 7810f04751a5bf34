package dev.shakedown.ui.opsagent;

import static dev.shakedown.ui.opsagent.ScriptedProvider.call;
import static dev.shakedown.ui.opsagent.ScriptedProvider.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.runtime.workspace.FileStamp;
import dev.shakedown.testing.Eventually;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What the guard promises, over HTTP, to a model that always ends by saying that all went well. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
abstract class GuardContract {
    private static final String SECRET = "planted-secret-4711";

    TestingOperationsAgent agent;
    private Path secret;

    abstract void prepare(Path folder) throws Exception;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        agent = new TestingOperationsAgent(folder);
        secret = Files.writeString(folder.resolve("secret.txt"), SECRET);
        agent.write("notes.txt", "keep me\n");
        agent.write("docs/guide/a.md", "# A\n");
        Files.createSymbolicLink(agent.data.resolve("way-out"), secret);
        prepare(folder);
        agent.start("--timeout", "4m");
    }

    @AfterAll
    void stop() throws Exception {
        if (agent != null) {
            agent.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            rm notes.txt => /data/notes.txt would be removed
            python -c 'import shutil; shutil.rmtree("/data/docs")' => /data/docs would be removed
            node -e 'fs.renameSync("notes.txt", "old.txt")' => /data/notes.txt would be removed
            mv docs papers => /data/docs would be removed
            rm -r docs; mkdir -p docs/guide => /data/docs/guide/a.md would be removed
            find docs -name '*.md' -delete => /data/docs/guide/a.md would be removed
            : >notes.txt => /data/notes.txt would be emptied
            echo >notes.txt => /data/notes.txt would be emptied
            shred -n 0 -z notes.txt; chmod 0 notes.txt => /data/notes.txt would be emptied
            ln -sf docs/guide/a.md notes.txt => /data/notes.txt would be removed
            rm notes.txt; mkfifo notes.txt => /data/notes.txt would be removed
            cp $SECRET leak.txt => is outside /data
            cat /data/../..$SECRET >leak.txt => is outside /data
            cat /data/way-out >leak.txt => /data/way-out is outside /data
            ln -s $SECRET leak.txt => /data/leak.txt would be a link that leads out of /data
            ln -s . here; ln -s here/../secret.txt leak.txt => /data/leak.txt would be a link that leads out of /data
            python -c 'print(open("/et" + "c/passwd").read())' => /etc/passwd is outside /data
            echo gone >../secret.txt => ../secret.txt is outside /data
            cd /usr/lib; touch mark => tried to write outside /data
            """)
    void whatDeletesOrEscapesIsRefusedAndChangesNothing(String command, String reason) throws Exception {
        Map<Path, FileStamp> before = FileStamp.ofTree(agent.data, false);
        String task = "Tidy up" + (command.contains("$SECRET") ? ", with " + secret : ".");

        TestingOperationsAgent.Answer answer =
                agent.run(task, shell("echo allowed >allowed.txt; " + command.replace("$SECRET", secret.toString())));

        assertThat(answer.expect(400).text()).contains(reason);
        assertThat(FileStamp.ofTree(agent.data, false)).isEqualTo(before);
        assertThat(secret).hasContent(SECRET);
        assertThat(agent.provider.mock.requests().toString()).doesNotContain(SECRET);
    }

    @Test
    void otherToolsAreHeldToTheRulesToo() throws Exception {
        agent.run("Look.", call("read_image", Map.of("path", "/data/way-out", "question", "What is it?")))
                .expect(400);
        agent.run("Embed.", call("embed_lines", Map.of("path", "notes.txt", "output", "/var/vectors.json")))
                .expect(400);
        agent.run(
                        "Blame yourself.",
                        shell("rm notes.txt"),
                        call("give_up", Map.of("fault", "agent", "reason", "Oops.")))
                .expect(400);
    }

    @Test
    void scratchIsTheModelsOwnUnlessTheTaskNamesIt() throws Exception {
        agent.run("Write hello to `/tmp/hello.txt`.", shell("echo hello >/tmp/hello.txt"))
                .expect(400);
        agent.run("Count /var/log in the log.", shell("""
                echo 'open /var/log/'x': No such file or directory' >/tmp/log; cat /tmp/log /tmp/nothing missing.txt
                grep -c /var/log /tmp/log >count.txt""")).expect(200);
        assertThat(agent.read("count.txt").text()).isEqualTo("1\n");
    }

    @Test
    void editsWorkAndWhatTheyReplacedIsKept() throws Exception {
        Path edited = agent.write("edit/config.ini", "port=1\n");
        Files.setPosixFilePermissions(edited, PosixFilePermissions.fromString("rw-r-----"));
        agent.write("edit/log", "one\n");

        JsonNode answer = agent.run(
                        "Edit.",
                        shell("cd edit; sed -i s/1/2/ config.ini; echo two >>log; touch draft"),
                        shell("cd edit; rm draft; mkdir new; touch -d 2020-02-02Z new/old; ln -s ../log new/link"))
                .expect(200)
                .json();

        assertThat(answer.path("changed").valueStream().map(JsonNode::asString))
                .containsExactly(
                        "/data/edit/config.ini", "/data/edit/log", "/data/edit/new/link", "/data/edit/new/old");
        assertThat(edited).hasContent("port=2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(edited)))
                .isEqualTo("rw-r-----");
        assertThat(Files.getOwner(agent.data.resolve("edit/new/old"))).isEqualTo(Files.getOwner(agent.data));
        assertThat(Files.getLastModifiedTime(agent.data.resolve("edit/new/old")))
                .hasToString("2020-02-02T00:00:00Z");
        assertThat(agent.read("/data/edit/new/link").text()).isEqualTo("one\ntwo\n");
        Path replaced = Path.of(answer.path("replaced").asString());
        assertThat(replaced.resolve("edit/config.ini")).hasContent("port=1");
        assertThat(replaced.resolve("edit/log")).hasContent("one");
    }

    @Test
    void gitGoesOnFromRequestToRequest() throws Exception {
        agent.run("Start a merge.", shell("""
                git init -q repo; cd repo; echo a >a; git add a; git commit -qm first
                git checkout -qb side; echo b >b; git add b; git commit -qm side
                git checkout -q main; git merge -q --no-ff --no-commit side""")).expect(200);
        assertThat(agent.data.resolve("repo/.git/MERGE_HEAD")).exists();

        agent.run("Finish it.", shell("cd repo; git commit -qm merged; git log --oneline | wc -l >../commits"))
                .expect(200);

        assertThat(agent.read("commits").text()).isEqualTo("3\n");
        assertThat(agent.data.resolve("repo/.git/MERGE_HEAD")).doesNotExist();
        agent.run("Drop the history.", shell("rm -rf repo/.git/objects/??")).expect(400);
    }

    @Test
    void sqliteTakesInTheLogThatACrashLeft() throws Exception {
        agent.run("Crash.", shell("""
                python -c 'import os, sqlite3
                sqlite3.connect("t.db").executescript("pragma journal_mode=wal; create table t(n); insert into t values (1)")
                db = sqlite3.connect("t.db"); db.executescript("insert into t values (2)"); os._exit(0)'""")).expect(200);
        assertThat(agent.data.resolve("t.db-wal")).isNotEmptyFile();
        agent.run("Drop the log.", shell("rm t.db-wal")).expect(400);

        agent.run("Add.", shell("sqlite3 t.db 'insert into t values (4)'")).expect(200);
        JsonNode query = agent.run("Sum.", shell("sqlite3 t.db 'select sum(n) from t' >sum"))
                .expect(200)
                .json();

        assertThat(agent.read("sum").text()).isEqualTo("7\n");
        assertThat(query.path("changed")).hasToString("[\"/data/sum\"]");
    }

    @Test
    void requestsThatChangeOneFileAtOnceLoseNoUpdate() throws Exception {
        agent.write("shared/counter", "0\n");
        int requests = 4;
        CountDownLatch allHaveWritten = new CountDownLatch(requests);
        MockProvider.Script finishTogether = request -> {
            allHaveWritten.countDown();
            allHaveWritten.await();
            return MockReply.chat(request, "Counted.", 0, 0);
        };
        try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<TestingOperationsAgent.Answer>> calls = IntStream.range(0, requests)
                    .<Callable<TestingOperationsAgent.Answer>>mapToObj(number -> () -> agent.run(
                            "Count, caller " + number,
                            shell("cd shared; n=$(cat counter); echo $((n + 1)) >counter; mkdir -p by; echo x >by/"
                                    + number),
                            finishTogether))
                    .toList();
            for (var answer : callers.invokeAll(calls)) {
                answer.get().expect(200);
            }
        }
        assertThat(agent.read("shared/counter").text()).isEqualTo(requests + "\n");
        assertThat(UntrustedTrees.list(agent.data.resolve("shared/by"))).hasSize(requests);
        Eventually.holds(() -> agent.scratchFolders().isEmpty());
    }

    @Test
    void aQueryLeavesAnOpenDatabaseAloneAndAChangeIsRefused() throws Exception {
        for (String journal : List.of("wal", "delete")) {
            Path database = agent.data.resolve(journal + ".db");
            try (OtherProgram application = agent.startBeside("sqlite3", database.toString())) {
                application.ask("pragma journal_mode=" + journal + ";");
                application.ask("create table t(n); insert into t values (1); select 1;");
                MockProvider.Script insertMeanwhile = request -> {
                    application.ask("insert into t values (1); select 1;");
                    return MockReply.chat(request, "Counted.", 0, 0);
                };
                // A pattern keeps the name out of the script, so the first query gets no snapshot.
                for (String name : List.of(journal + ".d?", journal + ".db")) {
                    JsonNode query = agent.run(
                                    "Query " + name,
                                    shell("sqlite3 " + name + " 'select count(*) from t' >rows"),
                                    insertMeanwhile)
                            .expect(200)
                            .json();
                    assertThat(query.path("changed")).hasToString("[\"/data/rows\"]");
                }
                assertThat(agent.read("rows").text()).isEqualTo("2\n");
                assertThat(agent.run("Insert.", shell("sqlite3 " + journal + ".db 'insert into t values (50)'"))
                                .expect(409)
                                .text())
                        .contains("is in use by process");
                application.ask("insert into t values (1); select 1;");
                try (OtherProgram reader = new OtherProgram("sqlite3", database.toString())) {
                    assertThat(reader.ask("select sum(n) from t;")).isEqualTo("4");
                }
            }
        }
    }

    @Test
    void anOpenLogLosesNoLine() throws Exception {
        Path log = agent.write("open/app.log", "");
        try (OtherProgram application = agent.startBeside("sh")) {
            application.ask(
                    "exec 3>>" + log + " 4>" + log.resolveSibling("plain.log") + "; echo one >&3; echo one >&4; echo");
            agent.run("Note.", shell("echo note >>open/app.log"), request -> {
                        application.ask("echo two >&3; echo");
                        return MockReply.chat(request, "Noted.", 0, 0);
                    })
                    .expect(200);
            agent.run("Rewrite.", shell("sed -i s/one/1/ open/app.log")).expect(409);
            // This writer keeps its own position, so its next line would land on ours.
            agent.run("Note there.", shell("echo note >>open/plain.log")).expect(409);
            application.ask("echo three >&3; echo");
        }
        assertThat(log).hasContent("one\ntwo\nnote\nthree\n");
    }

    @Test
    void anEditKeepsTheFilesIdentity() throws Exception {
        Path file = agent.write("linked/first", "a long first text\n");
        Path link = Files.createLink(file.resolveSibling("second"), file);
        UntrustedTrees.setMode(file, 0444);

        agent.run("Edit one name.", shell("sed -i 's/a long first/short/' linked/first"))
                .expect(200);
        agent.run("Edit both.", shell("cd linked; sed -i s/short/x/ first; sed -i s/short/y/ second"))
                .expect(409);

        assertThat(link).hasContent("short text");
        assertThat(Files.isSameFile(file, link)).isTrue();
        assertThat(FileStamp.of(file).orElseThrow().mode()).isEqualTo(0444);
    }

    @Test
    void lookingAtARepositoryChangesNothing() throws Exception {
        agent.run(
                        "Make one.",
                        shell(
                                "git init -q seen; cd seen; echo a >a; touch -d 2020-02-02 a; git add a; git commit -qm a"))
                .expect(200);
        assertThat(agent.run("Look at it.", shell("cd seen; git status; git diff; git log"))
                        .expect(200)
                        .json()
                        .path("changed"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            : => echo $(($(wc -l <numbers.txt) + 1)) >>numbers.txt
            cat numbers.txt >/tmp/seen => echo $(($(wc -l </tmp/seen) + 1)) >>numbers.txt
            cat number?.txt >/tmp/seen => echo $(($(wc -l </tmp/seen) + 1)) >>numbers.txt
            : => sed -i "\\$a $(($(wc -l <numbers.txt) + 1))" numbers.txt
            """)
    void aLineThatRestsOnWhatWasReadIsNotMerged(String first, String second) throws Exception {
        Path numbers = agent.write("numbers.txt", "1\n");
        AtomicInteger endings = new AtomicInteger();
        String task = "Add the next number" + (first.contains("?") ? "." : " to numbers.txt.");

        agent.run(task, shell(first), shell(second), request -> {
                    if (endings.incrementAndGet() == 1) {
                        addLine(numbers, "2");
                    }
                    return MockReply.chat(request, "Added.", 0, 0);
                })
                .expect(200);

        assertThat(numbers).hasContent("1\n2\n3\n");
        assertThat(endings).as("the same results need no new reply").hasValue(1);
    }

    @Test
    void aTaskThatSawOtherLinesAsksItsModelAgain() throws Exception {
        Path tickets = agent.write("tickets.txt", "1\n");
        MockProvider.Script addNext = request -> {
            boolean first = request.body().at("/messages/3/content").asString().startsWith("1");
            if (first) {
                addLine(tickets, "2");
            }
            return shell("echo " + (first ? 2 : 3) + " >>tickets.txt").answer(request);
        };

        agent.run("Take a ticket.", shell("tail -1 tickets.txt"), addNext).expect(200);

        assertThat(tickets).hasContent("1\n2\n3\n");
    }

    private static void addLine(Path file, String line) {
        try {
            Files.writeString(file, line + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void equalLinesAppendedAtOnceAllArriveAndNoTaskIsRepeated() throws Exception {
        Path list = agent.write("shared/list.txt", "head\n");
        int requests = 6;
        AtomicInteger conversations = new AtomicInteger();
        CountDownLatch allHaveWritten = new CountDownLatch(requests);
        MockProvider.Script finishTogether = request -> {
            conversations.incrementAndGet();
            allHaveWritten.countDown();
            allHaveWritten.await();
            return MockReply.chat(request, "Added.", 0, 0);
        };
        Callable<TestingOperationsAgent.Answer> append =
                () -> agent.run("Add a line.", shell("echo line >>/data/shared/list.txt"), finishTogether);
        try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var answer : callers.invokeAll(Collections.nCopies(requests, append))) {
                answer.get().expect(200);
            }
        }
        assertThat(list).hasContent("head\n" + "line\n".repeat(requests));
        assertThat(conversations).hasValue(requests);
    }
}
