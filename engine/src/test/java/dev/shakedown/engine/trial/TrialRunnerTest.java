package dev.shakedown.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.model.script.ScriptedContestant;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.testing.QuickTier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class TrialRunnerTest {
    private final List<TrialEvent> events = new ArrayList<>();
    private final AtomicInteger closed = new AtomicInteger();
    private final Environment counted = trial -> new Session() {
        @Override
        public Map<String, Object> observe() {
            return Map.of("seen", 1L);
        }

        @Override
        public void close() {
            closed.incrementAndGet();
        }
    };

    private TrialResult run(Task task, Contestant contestant, TrialRules rules, int repeat)
            throws InterruptedException {
        return new TrialRunner(rules, null, events::add)
                .run(new TrialAssignment(new TrialKey(0, 0, repeat), task, contestant, 0), TrialJournal.NONE);
    }

    private TrialResult run(Task task, Contestant contestant) throws InterruptedException {
        return run(task, contestant, new TrialRules(1, false, 3), 1);
    }

    private static Criterion throwing(FailureCause cause) {
        return new Criterion("throws", true, evidence -> {
            throw new TrialFault(cause, "because");
        });
    }

    @Test
    void aSkippedCheckLeavesTheOthersToDecideAndAloneSkipsTheTrial() throws InterruptedException {
        Criterion skipped = new Criterion("unseen", true, evidence -> CheckVerdict.skip("out of sight"));
        GradableWork work = new GradableWork(Submission.of(""), Map.of(), Map.of());
        Map<List<Criterion>, TrialStatus> expected = Map.of(
                List.of(skipped, new Criterion("seen", true, evidence -> CheckVerdict.pass(""))), TrialStatus.PASSED,
                List.of(skipped, new Criterion("seen", true, evidence -> CheckVerdict.fail("no"))), TrialStatus.FAILED,
                List.of(skipped, new Criterion("score", false, evidence -> CheckVerdict.pass(""))),
                        TrialStatus.SKIPPED);

        for (List<Criterion> checks : expected.keySet()) {
            assertThat(Grader.grade(checks, work, Session.NONE, null).status()).isEqualTo(expected.get(checks));
        }
    }

    private String prompt(Contestant contestant, long seed, boolean hints, int repeat) throws InterruptedException {
        return run(ExampleTasks.question("a"), contestant, new TrialRules(seed, hints, 1), repeat)
                .transcript()
                .entries()
                .getFirst()
                .message()
                .text();
    }

    @Test
    void valuesDependOnSeedAndRepeatButNotOnTheModel() throws Exception {
        String prompt = prompt(ScriptedModels.ORACLE, 1, false, 1);
        assertThat(prompt)
                .matches("Is -?\\d+ a number\\?")
                .isEqualTo(prompt(ScriptedModels.NOOP, 1, false, 1))
                .isNotEqualTo(prompt(ScriptedModels.ORACLE, 2, false, 1))
                .isNotEqualTo(prompt(ScriptedModels.ORACLE, 1, false, 2));
        assertThat(prompt(ScriptedModels.ORACLE, 1, true, 1))
                .isEqualTo(prompt + "\n\nHints:\n- It is " + prompt.split(" ", -1)[1] + ".");
    }

    @ParameterizedTest
    @CsvSource({
        "TIMEOUT, FAILED",
        "UNAVAILABLE, ERROR",
        "ENVIRONMENT_LOST, ERROR",
        "BROKEN_CHECK, ERROR",
        "UNSUPPORTED, SKIPPED"
    })
    void aFaultKeepsItsOwnerAndTheSessionIsClosed(FailureCause cause, TrialStatus status) throws Exception {
        Solver failing = (trial, session) -> {
            throw new TrialFault(cause, "because");
        };
        for (Task task : List.of(
                ExampleTasks.task("a", counted, failing),
                ExampleTasks.task("a", counted, new AnswerSolver(), throwing(cause)))) {
            TrialOutcome outcome = run(task, ScriptedModels.ORACLE).outcome();
            assertThat(outcome.status()).isEqualTo(status);
            assertThat(outcome.failure().cause()).isEqualTo(cause);
        }
        assertThat(closed).hasValue(2);
    }

    @Test
    void ourOwnBugIsNotTheModels() throws Exception {
        TrialResult result = run(
                ExampleTasks.task(
                        "a",
                        counted,
                        (trial, session) -> Submission.of(List.<String>of().getFirst())),
                ScriptedModels.ORACLE);
        assertThat(result.outcome().failure().blame()).isEqualTo(Blame.HARNESS);
        assertThat(result.transcript().attachments().get("harness-error.txt")).contains("NoSuchElementException");
    }

    @Test
    void aBrokenCheckOutranksAWrongResultButNotAMissingAnswer() throws Exception {
        Task task = ExampleTasks.task(
                "a", counted, new AnswerSolver(), ExampleTasks.SAYS_YES, throwing(FailureCause.BROKEN_CHECK));
        assertThat(run(task, new ScriptedContestant("no", trial -> List.of(Message.assistant("no"))))
                        .outcome()
                        .failure()
                        .cause())
                .isEqualTo(FailureCause.BROKEN_CHECK);
        assertThat(run(task, ScriptedModels.NOOP).outcome().failure().cause()).isEqualTo(FailureCause.NO_ANSWER);
    }

    @Test
    void checksThatOnlyScoreDecideNothing() throws Exception {
        Task task = ExampleTasks.task(
                "a",
                counted,
                new AnswerSolver(),
                ExampleTasks.SAYS_YES,
                new Criterion("tidy", false, evidence -> CheckVerdict.fail("")),
                new Criterion("unknown", false, evidence -> CheckVerdict.unscored("")));
        TrialOutcome outcome = run(task, ScriptedModels.ORACLE).outcome();
        assertThat(outcome.status()).isEqualTo(TrialStatus.PASSED);
        assertThat(outcome.scores()).isEqualTo(Map.of("tidy", 0.0));
    }

    @Test
    void anInterruptedTrialHasNoResult() {
        Task task = ExampleTasks.task("a", counted, (trial, session) -> {
            Thread.currentThread().interrupt();
            throw new TrialFault(FailureCause.TIMEOUT, "killed");
        });
        assertThatThrownBy(() -> run(task, ScriptedModels.ORACLE)).isInstanceOf(InterruptedException.class);
        assertThat(events).hasExactlyElementsOfTypes(TrialEvent.Started.class, TrialEvent.Abandoned.class);
        assertThat(closed).hasValue(1);
    }

    @Test
    void anAbandonedTrialHasNoResultAndIsNoBug() {
        TrialAbandoned abandoned = new TrialAbandoned(TrialAbandoned.Reason.BUDGET_SPENT, "the budget is spent");
        Task task = ExampleTasks.task("a", counted, (trial, session) -> {
            throw abandoned;
        });
        assertThatThrownBy(() -> run(task, ScriptedModels.ORACLE)).isSameAs(abandoned);
        assertThat(events).hasExactlyElementsOfTypes(TrialEvent.Started.class, TrialEvent.Abandoned.class);
        assertThat(closed).hasValue(1);
    }

    @Test
    void eachMessageOfALongConversationIsKeptOnce() throws Exception {
        Task task = ExampleTasks.task("a", counted, (trial, session) -> {
            List<Message> conversation = new ArrayList<>();
            for (int turn = 0; turn < 500; turn++) {
                conversation.add(Message.user("again"));
                conversation.add(trial.model(ModelRole.SOLVER)
                        .reply(new ModelRequest(conversation, List.of()))
                        .message());
            }
            return Submission.of("done");
        });
        TrialResult result = run(task, ScriptedModels.NOOP);
        assertThat(result.transcript().entries()).hasSize(1_000);
        assertThat(result.effort().turns()).isEqualTo(500);
    }

    @Test
    void capacityIsHeldWhileTheEnvironmentIsOpenAndASkippedOneIsNeverOpened() throws Exception {
        ResourcePool memory = new ResourcePool("memory", 8);
        AtomicReference<String> skipReason = new AtomicReference<>();
        Environment environment = new Environment() {
            @Override
            public Session open(Trial trial) {
                return () -> Map.of("used", memory.load().used());
            }

            @Override
            public List<ResourcePool.Claim> claims() {
                return List.of(new ResourcePool.Claim(memory, 3));
            }

            @Override
            public Optional<String> skipReason() {
                return Optional.ofNullable(skipReason.get());
            }
        };
        Task task = ExampleTasks.task("a", environment, new AnswerSolver());
        assertThat(run(task, ScriptedModels.ORACLE).work().observation()).containsEntry("used", 3L);
        assertThat(memory.load().used()).isZero();
        skipReason.set("no hypervisor");
        assertThat(run(task, ScriptedModels.ORACLE).outcome())
                .isEqualTo(TrialOutcome.of(new Failure(FailureCause.UNSUPPORTED, "no hypervisor")));
    }
}
