package dev.shakedown.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.engine.trial.ExampleTasks;
import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@Timeout(300)
@ExtendWith(VertxExtension.class)
class SweepStoreTest {
    private static final TrialKey FIRST = new TrialKey(0, 0, 1);
    private static final String NASTY =
            "NUL \0, its escape \\u0000, half a pair \uD83D, a whole one \uD83D\uDE00, '); DROP TABLE trial; --";

    private final SuiteSnapshot snapshot = new SuiteSnapshot(
            "tests",
            "/suites/tests",
            "",
            new FileTree(new TreeMap<>(Map.of(
                    "run.sh", new FileTree.Entry(new byte[] {0, -1}, 0755, Instant.parse("2020-01-02T03:04:05Z"))))));
    private Database database;
    private SweepStore store;
    private StoredSweep sweep;

    @BeforeEach
    void open(Vertx vertx) throws InterruptedException {
        database = TestingDatabase.open(vertx);
        store = new SweepStore(database, new Secrets());
        sweep = create("first");
    }

    @AfterEach
    void close() throws InterruptedException {
        database.close();
    }

    private StoredSweep create(String name) throws InterruptedException {
        return store.sweeps()
                .create(new SweepTable.Draft(
                        name,
                        new SweepSettings(new TrialRules(1, false, 1), 100, 1, null, null),
                        Map.of(),
                        List.of(StoredModel.of(ScriptedModels.ORACLE)),
                        List.of(snapshot),
                        List.of(ExampleTasks.question("a"))));
    }

    private static TrialEvent finished(TrialKey key, FailureCause cause, String answer) {
        Message said = new Message(
                Message.Speaker.ASSISTANT,
                List.of(
                        new MessagePart.Text(answer),
                        new MessagePart.Image("image/png", "AA=="),
                        new MessagePart.ToolCall("1", "shell", "{bad"),
                        new MessagePart.ToolResult("1", NASTY, true),
                        new MessagePart.Reasoning("hm", "openai", "{}")));
        ModelReply reply = new ModelReply(
                said,
                ModelReply.Finish.TRUNCATED,
                new TokenUsage(5, 4, 3, 2, 1),
                new BigDecimal("0.000000123"),
                Duration.ofMillis(7),
                NASTY);
        return new TrialEvent.Finished(
                key,
                new TrialResult(
                        new TrialOutcome(
                                cause == null ? null : new Failure(cause, answer),
                                Map.of("style", 0.5),
                                List.of(new TrialOutcome.Finding("check", true, CheckVerdict.fail(NASTY)))),
                        new GradableWork(
                                new Submission(answer, 2, "plan", Map.of(), null),
                                Map.of(NASTY, List.of(1L, 2.5, NASTY)),
                                Map.of("n", 3L)),
                        new TrialUsage(1, reply.usage(), reply.cost(), reply.latency(), NASTY),
                        new Transcript(
                                List.of(
                                        new Transcript.Entry(ModelRole.SOLVER, Message.user(NASTY), null),
                                        new Transcript.Entry(ModelRole.JUDGE, said, reply)),
                                Map.of("log", NASTY)),
                        Duration.ofSeconds(1)));
    }

    private void record(SweepAttempt attempt, TrialEvent... events) throws InterruptedException {
        try (SweepRecorder recorder = attempt.recorder()) {
            Arrays.stream(events).forEach(recorder::on);
        }
    }

    private SweepAttempt endedAttempt() throws InterruptedException {
        try (SweepAttempt attempt = store.begin(sweep)) {
            return attempt;
        }
    }

    private String answer() throws InterruptedException {
        return store.trials()
                .find(sweep, FIRST)
                .orElseThrow()
                .work()
                .submission()
                .answer();
    }

    private long rows(String table) throws InterruptedException {
        return new SqlRunner(database.pool())
                .row("SELECT count(*) FROM " + table)
                .getLong(0);
    }

    @Test
    void anyTextComesBackAsItWentIn() throws Exception {
        TrialEvent.Finished event =
                (TrialEvent.Finished) finished(FIRST, FailureCause.WRONG_RESULT, NASTY + "x".repeat(25_000_000));
        record(endedAttempt(), event);
        StoredTrial stored = store.trials().find(sweep, FIRST).orElseThrow();
        assertThat(stored.work().equals(event.result().work())).isTrue();
        assertThat(store.trials().transcript(sweep, FIRST).equals(event.result().transcript()))
                .isTrue();
        assertThat(stored.outcome().checks()).isEqualTo(event.result().outcome().checks());
        assertThat(stored.outcome().failure().reason())
                .startsWith("NUL \uFFFD, its escape \\u0000")
                .hasSizeLessThan(2_100);
        assertThat(stored.effort().cost()).isEqualTo("0.000000123");
    }

    @Test
    void largeResultsAreReadInPagesWithNoneMissed() throws Exception {
        record(
                endedAttempt(),
                IntStream.rangeClosed(1, 100)
                        .mapToObj(repeat -> finished(new TrialKey(0, 0, repeat), null, "x".repeat(200_000)))
                        .toArray(TrialEvent[]::new));
        List<Integer> repeats = new ArrayList<>();
        store.trials().forEach(sweep, trial -> repeats.add(trial.key().repeat()));
        assertThat(repeats).isEqualTo(IntStream.rangeClosed(1, 100).boxed().toList());
    }

    @Test
    void onlyAnErrorIsReplacedAndOnlyByALaterAttempt() throws Exception {
        SweepAttempt stale = endedAttempt();
        record(endedAttempt(), finished(FIRST, FailureCause.THROTTLED, "error"));
        record(stale, finished(FIRST, null, "stale"));
        assertThat(answer()).isEqualTo("error");
        record(endedAttempt(), finished(FIRST, FailureCause.WRONG_RESULT, "graded"));
        record(endedAttempt(), finished(FIRST, null, "second chance"));
        assertThat(answer()).isEqualTo("graded");
        assertThat(store.trials().find(sweep, FIRST).orElseThrow().outcome().status())
                .isEqualTo(TrialStatus.FAILED);
    }

    @Test
    void aRefusedRowDoesNotTakeOthersWithIt() throws Exception {
        new SqlRunner(database.pool()).run("ALTER TABLE trial ADD CONSTRAINT unlucky CHECK (repeat <> 13)");
        SweepRecorder recorder = endedAttempt().recorder();
        try (recorder) {
            IntStream.rangeClosed(1, 20)
                    .forEach(repeat -> recorder.on(finished(new TrialKey(0, 0, repeat), null, "yes")));
        }
        assertThat(List.of(rows("trial"), rows("trial_body"))).containsOnly(19L);
        assertThat(recorder.refusal().orElseThrow()).contains("unlucky");
    }

    @Test
    void aSweepHasOneAttemptAtATime() throws Exception {
        try (SweepAttempt attempt = store.begin(sweep)) {
            assertThatThrownBy(() -> store.begin(sweep))
                    .isInstanceOf(UserError.class)
                    .hasMessageContaining("already running");
            assertThat(store.sweeps().find("latest").status()).isEqualTo(StoredSweep.State.RUNNING);
        }
        assertThat(store.sweeps().find("latest").status()).isEqualTo(StoredSweep.State.INTERRUPTED);
    }

    @Test
    void resourcesAreRemovedOnlyOnceTheirOwnerIsGone() throws Exception {
        List<String> removed = new ArrayList<>();
        Map<String, ResourceReaper> reapers = Map.of("vm", removed::add);
        try (SweepAttempt attempt = store.begin(sweep)) {
            try (SweepRecorder recorder = attempt.recorder()) {
                recorder.lease(FIRST, "vm", "tidied").close();
                recorder.lease(FIRST, "vm", "left");
                recorder.lease(FIRST, "disk", "strange");
            }
            assertThat(store.removeLeftovers(reapers, Set.of())).isEqualTo(new OrphanReaper.Report(0, List.of()));
            store.sweeps().delete(sweep);
        }
        assertThat(store.removeLeftovers(reapers, Set.of()))
                .isEqualTo(new OrphanReaper.Report(1, List.of("disk strange: this version does not know its kind")));
        assertThat(removed).containsExactly("left");
        assertThat(rows("resource")).isEqualTo(1);
    }

    @Test
    void filesAreStoredOnceWithModesAndTimesAndGoWithTheirLastSweep() throws Exception {
        StoredSweep second = create("second");
        record(endedAttempt(), finished(FIRST, null, "yes"));
        assertThat(rows("blob")).isEqualTo(1);
        store.sweeps().delete(sweep);
        assertThat(store.sweeps().snapshots(second).getFirst().getFirst())
                .usingRecursiveComparison()
                .isEqualTo(snapshot);
        store.sweeps().delete(second);
        for (String table :
                List.of("sweep", "blob", "snapshot_file", "sweep_model", "sweep_task", "trial", "trial_body")) {
            assertThat(rows(table)).as(table).isZero();
        }
    }

    @Test
    void aSweepIsFoundByIdPrefixOrName() throws Exception {
        create("second");
        for (String reference : List.of(sweep.id(), sweep.id().substring(0, 9), "first")) {
            assertThat(store.sweeps().find(reference).id()).isEqualTo(sweep.id());
        }
        assertThat(store.sweeps().find("latest").name()).isEqualTo("second");
        assertThatThrownBy(() -> store.sweeps().find("%")).hasMessageContaining("there is no sweep '%'");
        new SqlRunner(database.pool()).run("UPDATE sweep SET id = 'abc' || number");
        assertThatThrownBy(() -> store.sweeps().find("abc")).hasMessageContaining("more than one");
    }
}
