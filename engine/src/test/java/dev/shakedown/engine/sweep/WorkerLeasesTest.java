package dev.shakedown.engine.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.engine.trial.ExampleTasks;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.testing.Eventually;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What workers settle in the database, with no Temporal. */
@Timeout(300)
@ExtendWith(VertxExtension.class)
class WorkerLeasesTest {
    private static final TrialKey TRIAL = new TrialKey(0, 0, 1);
    private static final Duration LONG = Duration.ofHours(1);

    private Database database;
    private SweepStore store;
    private StoredSweep sweep;
    private SweepAttempt lead;
    private SweepHandover handover;

    @BeforeEach
    void handOver(Vertx vertx) throws InterruptedException {
        database = TestingDatabase.open(vertx);
        store = new SweepStore(database, new Secrets());
        List<StoredModel> models = List.of(StoredModel.of(ScriptedModels.ORACLE));
        sweep = store.sweeps()
                .create(new SweepTable.Draft(
                        null,
                        new SweepSettings(new TrialRules(1, false, 1), 100, 1, null, null),
                        Map.of(),
                        models,
                        List.of(new SuiteSnapshot("tests", "/suites/tests", "", FileTree.EMPTY)),
                        List.of(ExampleTasks.question("a"))));
        lead = store.begin(sweep);
        handover = store.handovers().draft(sweep, lead, new SweepHandover.Terms("1", LONG.toMillis(), models, null));
        store.handovers().open(handover);
    }

    @AfterEach
    void close() throws InterruptedException {
        lead.close();
        database.close();
    }

    private WorkerLease join(Duration heartbeat) throws InterruptedException {
        return store.handovers().join(sweep, handover, heartbeat).orElseThrow();
    }

    @Test
    void aSilentWorkersTrialIsNotUnderWayAndGoesToOneOther() throws Exception {
        try (WorkerLease silent = join(Duration.ZERO);
                WorkerLease next = join(LONG);
                WorkerLease late = join(LONG)) {
            assertThat(silent.claim(TRIAL)).isPresent();
            assertThat(store.handovers().running(handover)).isZero();

            assertThat(next.claim(TRIAL).orElseThrow().takenOver()).isTrue();
            assertThat(late.claim(TRIAL)).isEmpty();
            assertThat(silent.renew()).isFalse();
            assertThat(silent.claim(TRIAL)).isEmpty();
            assertThat(store.handovers().running(handover)).isOne();
        }
    }

    @Test
    void anAllowanceStaysSpentWhenAWorkerThatDoesNotDeclareItCalls() throws Exception {
        try (WorkerLease one = join(LONG);
                WorkerLease two = join(LONG);
                SharedQuota tokens = new SharedQuota(one.allocations("model"), new DeclaredLimits(null, null, 1));
                SharedQuota requests = new SharedQuota(two.allocations("model"), new DeclaredLimits(null, 600, null))) {
            tokens.acquire(1_000).released();
            requests.acquire(1).released();

            FutureTask<Object> second = new FutureTask<>(() -> tokens.acquire(1));
            Thread.ofVirtual().start(second);
            Eventually.holds(() -> second.isDone() || tokens.waiting() == 1);
            assertThat(second.cancel(true)).as("it still waited").isTrue();
        }
    }
}
