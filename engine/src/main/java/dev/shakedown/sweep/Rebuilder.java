package dev.shakedown.sweep;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Environment;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Message;
import dev.shakedown.core.Outcome;
import dev.shakedown.core.Solver;
import dev.shakedown.core.Standby;
import dev.shakedown.core.Status;
import dev.shakedown.core.Submission;
import dev.shakedown.core.Task;
import dev.shakedown.core.UserError;
import dev.shakedown.model.script.Scripted;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Recorder;
import dev.shakedown.store.Store;
import dev.shakedown.store.StoredTrial;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Texts;
import dev.shakedown.trial.Assignment;
import dev.shakedown.trial.Divergence;
import dev.shakedown.trial.Transcript;
import dev.shakedown.trial.TrialKey;
import dev.shakedown.trial.TrialResult;
import dev.shakedown.trial.TrialRunner;
import dev.shakedown.trial.Work;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Grades a stored trial where its stored work is not enough: it plays the replies again, or asks the judge. */
final class Rebuilder {
    /** A busy machine can cause these, so they count only if the trial itself met them. */
    private static final Set<Cause> LIMITS = Set.of(Cause.TIMEOUT, Cause.TIME_LIMIT, Cause.RESOURCE_LIMIT);

    /** Takes the model's place where only the judge is asked. */
    private static final Contestant NOBODY = new Scripted("nobody", trial -> List.of());

    private static final int LONGEST_REASON = 600;

    private final Store store;
    private final Sweep sweep;
    private final Regrade.Means means;
    private final @Nullable Contestant judge;
    private final Recorder recorder;
    private final Map<Integer, Contestant> contestants = new HashMap<>();
    private final IdentityHashMap<Environment, Optional<String>> obstacles = new IdentityHashMap<>();

    /** @param work set where the replies were read again, and it replaces what is stored */
    record Grade(Outcome outcome, @Nullable Work work) {
        static Grade none(String reason) {
            return new Grade(Outcome.of(new Failure(Cause.NOT_REGRADED, Texts.abridge(reason, LONGEST_REASON))), null);
        }
    }

    /** The slow part, which may run beside others. */
    interface Job {
        Grade run(Budget.Purse purse, Flight flight) throws InterruptedException;
    }

    Rebuilder(Store store, Sweep sweep, Regrade.Means means, @Nullable Contestant judge, Recorder recorder) {
        this.store = store;
        this.sweep = sweep;
        this.means = means;
        this.judge = judge;
        this.recorder = recorder;
    }

    /** Readies what the trial needs. Not thread-safe. */
    Job plan(StoredTrial trial, Rechecks checks, long seniority) throws InterruptedException {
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
        boolean outside = !contestant.meet(task).equals(task);
        if (outside && checks.needEnvironment()) {
            return refusal("an outside agent acted by itself, so there are no replies to play again");
        }
        boolean replay = !outside && (checks.otherRules() || checks.needEnvironment());
        Optional<String> obstacle = replay ? obstacle(task) : Optional.empty();
        if (obstacle.isPresent()) {
            return refusal(obstacle.get());
        }
        Work work = checks.work();
        Task checked = task.with(checks.criteria(replay));
        Task played = replay
                ? checked.with(task.environment(), replaying(checks))
                : checked.with(unused -> work::observation, (unused, session) -> work.submission());
        Assignment assignment = new Assignment(trial.key(), played, replay ? contestant : NOBODY, seniority);
        return (purse, flight) -> run(assignment, checks, replay, purse, flight);
    }

    private Grade run(Assignment assignment, Rechecks checks, boolean replay, Budget.Purse purse, Flight flight)
            throws InterruptedException {
        TrialKey key = assignment.key();
        Transcript transcript = store.trials().transcript(sweep, key);
        List<Ledger.Entry> ledger = store.ledger().replies(sweep, key);
        TrialResult result;
        StoredReplies replies;
        try (Journal journal = new Journal(key, List.of(), true, recorder, purse, flight, new NeverPaused(flight))) {
            journal.placeAfter(
                    ledger.stream().mapToInt(Ledger.Entry::place).max().orElse(0));
            replies = new StoredReplies(
                    transcript,
                    ledger,
                    journal,
                    checks.judgeAgain(),
                    checks.work().submission().failure());
            result = new TrialRunner(sweep.settings().rules(), judge, event -> {}).run(assignment, replies);
        }
        Optional<String> doubt = replies.lack()
                .or(() -> collapse(result, checks))
                .or(() -> replay ? unfaithful(transcript, result, checks) : Optional.empty());
        return doubt.map(Grade::none)
                .orElseGet(() -> new Grade(result.outcome(), checks.otherRules() ? result.work() : null));
    }

    /** Under the same rules the solver only rebuilds the environment, and what it handed in at the time stands. */
    private static Solver replaying(Rechecks checks) {
        Submission stored = checks.work().submission();
        return (trial, session) -> {
            Submission again = checks.task().solver().solve(trial, session);
            Failure failure = again.failure();
            Failure earlier = stored.failure();
            if (failure != null
                    && (earlier == null || earlier.cause() != failure.cause())
                    && (!checks.otherRules() || LIMITS.contains(failure.cause()))) {
                throw new Fault(Cause.NOT_REGRADED, "its replies now end in another way: " + failure.reason());
            }
            return checks.otherRules() ? again : stored;
        };
    }

    /** Why the trial never came to its checks, unless today's rules hold that against the model. */
    private static Optional<String> collapse(TrialResult result, Rechecks checks) {
        return Optional.ofNullable(result.outcome().failure())
                .filter(failure -> result.work() == null)
                .filter(failure ->
                        !checks.otherRules() || failure.status() != Status.FAILED || LIMITS.contains(failure.cause()))
                .map(Failure::reason);
    }

    private static Optional<String> unfaithful(Transcript stored, TrialResult result, Rechecks checks) {
        if (checks.task().environmentKind().equals(Task.NO_ENVIRONMENT)
                && !question(stored).equals(question(result.transcript()))) {
            return Optional.of("the model was not shown the question as it is asked today");
        }
        return Divergence.between(stored, result.transcript())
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
            contestant = means.contestant(sweep.models().get(position));
            contestants.put(position, contestant);
        }
        return contestant;
    }

    private Optional<String> obstacle(Task task) throws InterruptedException {
        Optional<String> obstacle = obstacles.get(task.environment());
        if (obstacle == null) {
            try {
                obstacle = task.environment().skipReason();
                if (obstacle.isEmpty()) {
                    means.prepare(task);
                }
            } catch (UserError e) {
                obstacle = Optional.of(String.valueOf(e.getMessage()));
            }
            obstacles.put(task.environment(), obstacle);
        }
        return obstacle;
    }

    private record NeverPaused(Flight flight) implements Standby {
        @Override
        public boolean paused() {
            return false;
        }

        @Override
        public void awaitResume() throws InterruptedException {
            flight.stopIfRecalled();
        }

        @Override
        public InterruptedException leaveUnrun(Failure reason) {
            return new InterruptedException(reason.reason());
        }
    }

    private static Job refusal(String reason) {
        return (purse, flight) -> Grade.none(reason);
    }
}
