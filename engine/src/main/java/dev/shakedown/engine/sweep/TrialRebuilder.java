package dev.shakedown.engine.sweep;

import dev.shakedown.engine.model.script.ScriptedContestant;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.ReplayDivergence;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.SweepHold;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Grades a stored trial where its stored work is not enough: it plays the replies again, or asks the judge. */
final class TrialRebuilder {
    /** A busy machine can cause these, so they count only if the trial itself met them. */
    private static final Set<FailureCause> LIMITS =
            Set.of(FailureCause.TIMEOUT, FailureCause.TIME_LIMIT, FailureCause.RESOURCE_LIMIT);

    /** Takes the model's place where only the judge is asked. */
    private static final Contestant NOBODY = new ScriptedContestant("nobody", trial -> List.of());

    private static final int LONGEST_REASON = 600;

    private final SweepStore store;
    private final StoredSweep sweep;
    private final SweepRegrade.RebuildContext rebuildContext;
    private final @Nullable Contestant judge;
    private final SweepRecorder recorder;
    private final Map<Integer, Contestant> contestants = new HashMap<>();
    private final IdentityHashMap<Environment, Optional<String>> obstacles = new IdentityHashMap<>();

    /** @param work set where the replies were read again, and it replaces what is stored */
    record Grade(TrialOutcome outcome, @Nullable GradableWork work) {
        static Grade none(String reason) {
            return new Grade(
                    TrialOutcome.of(new Failure(FailureCause.NOT_REGRADED, Texts.abridge(reason, LONGEST_REASON))),
                    null);
        }
    }

    /** The slow part, which may run beside others. */
    interface Job {
        Grade run(SweepBudget.TrialFunds funds, TrialThread thread) throws InterruptedException;
    }

    TrialRebuilder(
            SweepStore store,
            StoredSweep sweep,
            SweepRegrade.RebuildContext rebuildContext,
            @Nullable Contestant judge,
            SweepRecorder recorder) {
        this.store = store;
        this.sweep = sweep;
        this.rebuildContext = rebuildContext;
        this.judge = judge;
        this.recorder = recorder;
    }

    /** Readies what the trial needs. Not thread-safe. */
    Job plan(StoredTrial trial, RecheckPlan checks, long seniority) throws InterruptedException {
        Task task = checks.task();
        if (judge == null && task.judgedChecks() > 0) {
            return refusal("a check needs a judge; name one with 'judge' in the configuration, and give --judge");
        }
        Contestant contestant;
        try {
            contestant = contestant(trial.key().model());
        } catch (UserError e) {
            return refusal(String.valueOf(e.getMessage()));
        }
        boolean outside = !contestant.adapt(task).equals(task);
        if (outside && checks.needEnvironment()) {
            return refusal("an outside agent acted by itself, so there are no replies to play again");
        }
        boolean replay = !outside && (checks.otherRules() || checks.needEnvironment());
        Optional<String> obstacle = replay ? obstacle(task) : Optional.empty();
        if (obstacle.isPresent()) {
            return refusal(obstacle.get());
        }
        GradableWork work = checks.work();
        Task checked = task.with(checks.criteria(replay));
        Task played = replay
                ? checked.with(task.environment(), replaying(checks))
                : checked.with(unused -> work::observation, (unused, session) -> work.submission());
        TrialAssignment assignment = new TrialAssignment(trial.key(), played, replay ? contestant : NOBODY, seniority);
        return (funds, thread) -> run(assignment, checks, replay, funds, thread);
    }

    private Grade run(
            TrialAssignment assignment,
            RecheckPlan checks,
            boolean replay,
            SweepBudget.TrialFunds funds,
            TrialThread thread)
            throws InterruptedException {
        TrialKey key = assignment.key();
        Transcript transcript = store.trials().transcript(sweep, key);
        List<CallLedger.Entry> ledger = store.ledger().replies(sweep, key);
        TrialResult result;
        StoredReplies replies;
        try (StoredTrialJournal journal =
                new StoredTrialJournal(key, List.of(), true, recorder, funds, thread, new NeverPaused(thread))) {
            journal.placeAfter(
                    ledger.stream().mapToInt(CallLedger.Entry::place).max().orElse(0));
            replies = new StoredReplies(
                    transcript,
                    ledger,
                    journal,
                    checks.judgeAgain(),
                    checks.work().submission().failure());
            result = new TrialRunner(sweep.settings().rules(), judge, event -> {}).run(assignment, replies);
        }
        Optional<String> doubt = replies.missingReply()
                .or(() -> earlyFailure(result, checks))
                .or(() -> replay ? divergence(transcript, result, checks) : Optional.empty());
        return doubt.map(Grade::none)
                .orElseGet(() -> new Grade(result.outcome(), checks.otherRules() ? result.work() : null));
    }

    /** Under the same rules the solver only rebuilds the environment, and what it handed in at the time stands. */
    private static Solver replaying(RecheckPlan checks) {
        Submission stored = checks.work().submission();
        return (trial, session) -> {
            Submission again = checks.task().solver().solve(trial, session);
            Failure failure = again.failure();
            Failure earlier = stored.failure();
            if (failure != null
                    && (earlier == null || earlier.cause() != failure.cause())
                    && (!checks.otherRules() || LIMITS.contains(failure.cause()))) {
                throw new TrialFault(
                        FailureCause.NOT_REGRADED, "its replies now end in another way: " + failure.reason());
            }
            return checks.otherRules() ? again : stored;
        };
    }

    /** Why the trial never came to its checks, unless today's rules hold that against the model. */
    private static Optional<String> earlyFailure(TrialResult result, RecheckPlan checks) {
        return Optional.ofNullable(result.outcome().failure())
                .filter(failure -> result.work() == null)
                .filter(failure -> !checks.otherRules()
                        || failure.status() != TrialStatus.FAILED
                        || LIMITS.contains(failure.cause()))
                .map(Failure::reason);
    }

    private static Optional<String> divergence(Transcript stored, TrialResult result, RecheckPlan checks) {
        if (checks.task().environmentKind().equals(Task.NO_ENVIRONMENT)
                && !question(stored).equals(question(result.transcript()))) {
            return Optional.of("the model was not shown the question as it is asked today");
        }
        return ReplayDivergence.between(stored, result.transcript())
                .or(() -> checks.contradictedIn(result.outcome())
                        .map(name -> "the unedited check '" + name + "' gives another verdict than it did"));
    }

    private static List<Message> question(Transcript transcript) {
        return transcript.entries().stream()
                .takeWhile(entry -> entry.reply() == null)
                .map(Transcript.Entry::message)
                .toList();
    }

    private Contestant contestant(int position) throws InterruptedException {
        Contestant contestant = contestants.get(position);
        if (contestant == null) {
            contestant = rebuildContext.contestant(sweep.models().get(position));
            contestants.put(position, contestant);
        }
        return contestant;
    }

    private Optional<String> obstacle(Task task) throws InterruptedException {
        Optional<String> obstacle = obstacles.get(task.environment());
        if (obstacle == null) {
            rebuildContext.permitRebuild(task);
            try {
                obstacle = task.environment().skipReason();
                if (obstacle.isEmpty()) {
                    task.environment().prepare();
                }
            } catch (UserError e) {
                obstacle = Optional.of(String.valueOf(e.getMessage()));
            }
            obstacles.put(task.environment(), obstacle);
        }
        return obstacle;
    }

    private record NeverPaused(TrialThread thread) implements SweepHold {
        @Override
        public boolean paused() {
            return false;
        }

        @Override
        public void awaitResume() {
            thread.throwIfStopRequested();
        }
    }

    private static Job refusal(String reason) {
        return (funds, thread) -> Grade.none(reason);
    }
}
