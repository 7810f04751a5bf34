package dev.shakedown.engine.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.engine.trial.ExampleTasks;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
@ExtendWith(VertxExtension.class)
class LocalRunTest {
    private final SweepProgress progress = new SweepProgress();
    private Database database;
    private SweepStore store;
    private SweepPlan plan;
    private StoredSweep sweep;
    private volatile LocalRun current;

    @BeforeEach
    void open(Vertx vertx) throws InterruptedException {
        database = TestingDatabase.open(vertx);
        store = new SweepStore(database, new Secrets());
    }

    @AfterEach
    void close() throws InterruptedException {
        database.close();
    }

    private void create(
            int tasks, Solver solver, int concurrency, String budget, Contestant judge, Contestant... contestants)
            throws InterruptedException {
        List<Task> list = IntStream.range(0, tasks)
                .mapToObj(id -> ExampleTasks.task("t" + id, Environment.NONE, solver, ExampleTasks.SAYS_YES))
                .toList();
        plan = new SweepPlan(
                list,
                List.of(contestants),
                judge,
                new SweepSettings(
                        new TrialRules(1, false, 3),
                        1,
                        concurrency,
                        budget == null ? null : new BigDecimal(budget),
                        null));
        sweep = store.sweeps()
                .create(new SweepTable.Draft(
                        null,
                        plan.settings(),
                        Map.of(),
                        Arrays.stream(contestants).map(StoredModel::of).toList(),
                        List.of(),
                        list));
    }

    private StoredSweep.State run(boolean retryErrors) throws InterruptedException {
        try (SweepAttempt attempt = store.begin(sweep)) {
            current = new LocalRun(store, sweep, plan, retryErrors);
            current.run(attempt, progress);
        }
        return store.sweeps().find(sweep.id()).status();
    }

    private CallLedger.Account account() throws InterruptedException {
        return store.ledger().accounts(sweep).get(0);
    }

    /** Asks three questions, which do not depend on each other. */
    private static Solver threeTurns(IntFunction<String> question) {
        return (trial, session) -> {
            String answer = "";
            for (int turn = 1; turn <= 3; turn++) {
                answer = trial.model(ModelRole.SOLVER)
                        .reply(ModelRequest.of(Message.user(question.apply(turn))))
                        .message()
                        .text();
            }
            return Submission.of(answer);
        };
    }

    @Test
    void aBudgetHoldsWithAThousandAtOnceAndIsNearlyAllUsed() throws Exception {
        FakeContestant model = new FakeContestant("paid", "0.3", request -> "yes");
        create(5_000, new AnswerSolver(), 1_000, "1000", null, model);
        assertThat(run(false)).isEqualTo(StoredSweep.State.INCOMPLETE);
        assertThat(account().cost())
                .isBetween(new BigDecimal("999"), new BigDecimal("1000"))
                .isEqualByComparingTo(new BigDecimal("0.3").multiply(BigDecimal.valueOf(model.calls.get())));
        assertThat(progress.done()).isEqualTo(model.calls.get());
        int calls = model.calls.get();
        assertThat(run(false)).isEqualTo(StoredSweep.State.INCOMPLETE);
        assertThat(model.calls).hasValue(calls);
    }

    @Test
    void aBudgetHoldsWhenEveryBillIsAboveItsReservation() throws Exception {
        create(500, new AnswerSolver(), 500, "100", null, new FakeContestant("paid", "7", request -> "yes"));
        run(false);
        run(false);
        assertThat(account().cost()).isEqualByComparingTo("98");
    }

    @Test
    void aStuckModelCannotTieUpTheBudget() throws Exception {
        CountDownLatch quickCalls = new CountDownLatch(100);
        AtomicBoolean first = new AtomicBoolean(true);
        FakeContestant stuck = new FakeContestant("stuck", "0.01", request -> {
            if (!first.getAndSet(false)) {
                quickCalls.await();
            }
            return "yes";
        });
        FakeContestant quick = new FakeContestant("quick", "0.01", request -> {
            quickCalls.countDown();
            return "yes";
        });
        create(100, new AnswerSolver(), 1_000, "20", null, stuck, quick);
        assertThat(run(false)).isEqualTo(StoredSweep.State.FINISHED);
    }

    @Test
    void aCheapModelGoesOnWhenADearOneNoLongerFits() throws Exception {
        create(
                100,
                new AnswerSolver(),
                1,
                "50",
                null,
                new FakeContestant("dear", "30", request -> "yes"),
                new FakeContestant("cheap", "1", request -> "yes"));
        run(false);
        assertThat(store.ledger().accounts(sweep).get(1).cost()).isEqualByComparingTo("20");
    }

    @Test
    void trialsOfManyTurnsThatStartUnderABudgetFinish() throws Exception {
        FakeContestant model = new FakeContestant("paid", "1", request -> "yes");
        create(100, threeTurns(turn -> "q" + turn), 100, "32", null, model);
        run(false);
        assertThat(progress.done()).isEqualTo(10);
        assertThat(model.calls).hasValue(30);
    }

    @Test
    void judgesAndLostCallsCountAgainstTheBudget() throws Exception {
        FakeContestant judge = new FakeContestant("judge", "0", request -> {
            throw new TrialFault(FailureCause.UNAVAILABLE, "the stream broke");
        });
        FakeContestant model = new FakeContestant("paid", "0.5", request -> "yes");
        create(
                100,
                (trial, session) -> {
                    ModelReply reply = trial.model(ModelRole.SOLVER).reply(ModelRequest.of(Message.user("q")));
                    return Submission.of(trial.model(ModelRole.JUDGE)
                            .reply(ModelRequest.of(reply.message()))
                            .message()
                            .text());
                },
                1,
                "15",
                judge,
                model);
        run(false);
        assertThat(account())
                .isEqualTo(new CallLedger.Account(
                        20, 0, 10, 0, new BigDecimal("15.0"), BigDecimal.ZERO, CallLedger.Reused.NONE));
        assertThat(progress.count(TrialStatus.ERROR)).isEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "2, 2", "1, 3"})
    void storedRepliesAreReplayedUpToTheFirstDifference(int changedTurn, int paidOnResume) throws Exception {
        AtomicInteger changed = new AtomicInteger();
        FakeContestant model = new FakeContestant("paid", "1", request -> {
            if (request.messages().getFirst().text().equals("q2")) {
                current.interrupt();
                awaitStopRequest();
            }
            return "yes";
        });
        create(1, threeTurns(turn -> (turn == changed.get() ? "other" : "q") + turn), 1, null, null, model);
        assertThat(run(false)).isEqualTo(StoredSweep.State.INTERRUPTED);
        assertThat(model.calls).hasValue(2);

        FakeContestant resumed = new FakeContestant("paid", "1", request -> "yes");
        changed.set(changedTurn);
        plan = new SweepPlan(plan.tasks(), List.of(resumed), null, plan.settings());
        assertThat(run(false)).isEqualTo(StoredSweep.State.FINISHED);
        assertThat(resumed.calls).hasValue(paidOnResume);
        assertThat(account().calls()).isEqualTo(2 + paidOnResume);
    }

    private void awaitStopRequest() throws InterruptedException {
        while (current.waitingFor().isEmpty()) {
            Thread.sleep(5);
        }
    }

    @Test
    void aStuckModelLeavesTheOthersTheirShare() throws Exception {
        CountDownLatch quickCalls = new CountDownLatch(200);
        FakeContestant stuck = new FakeContestant("stuck", "0", request -> {
            quickCalls.await();
            return "yes";
        });
        FakeContestant quick = new FakeContestant("quick", "0", request -> {
            quickCalls.countDown();
            return "yes";
        });
        create(200, new AnswerSolver(), 10, null, null, stuck, quick);
        assertThat(run(false)).isEqualTo(StoredSweep.State.FINISHED);
        assertThat(progress.count(TrialStatus.PASSED)).isEqualTo(400);
    }

    @Test
    void noMoreTrialsAreUnderWayThanTheConcurrency() throws Exception {
        AtomicLong most = new AtomicLong();
        CountDownLatch together = new CountDownLatch(7);
        create(100, new AnswerSolver(), 7, null, null, new FakeContestant("paid", "0", request -> {
            together.countDown();
            together.await();
            most.accumulateAndGet(progress.running(), Math::max);
            return "yes";
        }));
        run(false);
        assertThat(most).hasValue(7);
    }

    @Test
    void aSweepThatIsStoppedEarlyHasTheSameMixedTasksForEachModel() throws Exception {
        create(
                100,
                new AnswerSolver(),
                1,
                "20",
                null,
                new FakeContestant("a", "1", request -> "yes"),
                new FakeContestant("b", "1", request -> "yes"));
        run(false);
        List<List<Integer>> tasks = List.of(new ArrayList<>(), new ArrayList<>());
        store.trials()
                .forEach(
                        sweep,
                        trial -> tasks.get(trial.key().model()).add(trial.key().task()));
        assertThat(tasks.get(0)).hasSize(10).isEqualTo(tasks.get(1)).anyMatch(task -> task >= 50);
    }
}
