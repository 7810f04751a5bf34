package dev.shakedown.sweep;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Outcome;
import dev.shakedown.core.Session;
import dev.shakedown.core.Snapshot;
import dev.shakedown.core.Suite;
import dev.shakedown.core.Task;
import dev.shakedown.core.UserError;
import dev.shakedown.core.Verdict;
import dev.shakedown.store.Attempt;
import dev.shakedown.store.Grades;
import dev.shakedown.store.Recorder;
import dev.shakedown.store.Settings;
import dev.shakedown.store.Store;
import dev.shakedown.store.StoredModel;
import dev.shakedown.store.StoredTrial;
import dev.shakedown.store.Sweep;
import dev.shakedown.store.Sweeps;
import dev.shakedown.store.Tallies;
import dev.shakedown.support.Texts;
import dev.shakedown.trial.Grader;
import dev.shakedown.trial.Work;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Grades a sweep's stored trials again, with no call to a model under test. Afterwards all the graded trials of a task were
 * graded by the same checks and by today's rules: one that could not be is set aside as an error. It is stored whole or
 * not at all.
 */
public final class Regrade {
    private final Store store;
    private final Sweep sweep;
    private final Terms terms;
    private final List<Task> before;
    private final Function<Sweeps.TaskName, Optional<Task>> edited;
    private final List<String> notes = new ArrayList<>();
    private long graded;
    private long changed;
    private long flipped;
    private long setAside;

    /** What a rebuilt trial needs from the process. Each method throws a {@link UserError} if that cannot be had. */
    public interface Means {
        /** The model as the sweep knew it. It is never called. */
        Contestant contestant(StoredModel model) throws InterruptedException;

        /** Readies the task's environment. */
        void prepare(Task task) throws InterruptedException;
    }

    /**
     * @param snapshots of the edited suites; none to keep the sweep's own checks
     * @param suites read from those
     * @param judge the sweep's, or the one that it is to have
     * @param judgeAgain whether the judge is called
     * @param allOrNothing whether a trial that cannot be regraded ends the regrade with {@link Refused}
     */
    public record Terms(
            List<Snapshot> snapshots,
            List<Suite> suites,
            @Nullable Contestant judge,
            boolean judgeAgain,
            boolean allOrNothing) {}

    /**
     * @param graded trials whose checks ran again
     * @param changed those that got a new grade
     * @param flipped those whose status changed
     * @param setAside trials that could not be graded again
     * @param notes names those, and the tasks that keep their checks, with the reasons
     */
    public record Summary(long graded, long changed, long flipped, long setAside, List<String> notes) {}

    /** Names a trial that could not be regraded. No grade has changed. */
    public static final class Refused extends RuntimeException {
        private Refused(String note) {
            super(note);
        }
    }

    /** @param tasks the sweep's own */
    public Regrade(Store store, Sweep sweep, List<Task> tasks, Terms terms) {
        this.store = store;
        this.sweep = sweep;
        this.terms = terms;
        before = tasks;
        edited = Selection.index(terms.suites());
    }

    /** Call it once. */
    public Summary run(Attempt attempt, Means means) throws InterruptedException {
        Contestant judge = terms.judge();
        Settings settings = judge == null || sweep.settings().judge() != null
                ? sweep.settings()
                : sweep.settings().judgedBy(StoredModel.of(judge));
        BigDecimal cap = terms.judgeAgain() ? settings.budget() : null;
        Budget budget = cap == null ? null : new Budget(cap, store.ledger().accounts(sweep));
        store.regrade(sweep, settings, terms.snapshots(), grades -> {
            try (Recorder recorder = attempt.recorder();
                    Rebuilds rebuilds = new Rebuilds(settings.concurrency(), budget)) {
                Rebuilder rebuilder = new Rebuilder(store, sweep, means, judge, recorder);
                store.trials().forEach(sweep, trial -> regrade(trial, rebuilder, rebuilds, grades));
                rebuilds.finish();
            }
            grades.gradedBy(checksHashes());
        });
        Tallies.Count count = store.tallies().count(sweep);
        if (count.results() == sweep.trials()) {
            attempt.mark(
                    count.errors() == 0 ? Sweep.State.FINISHED : Sweep.State.INCOMPLETE,
                    count.errors() == 0 ? null : Texts.count(count.errors(), "error"));
        }
        return new Summary(graded, changed, flipped, setAside, List.copyOf(notes));
    }

    private void regrade(StoredTrial trial, Rebuilder rebuilder, Rebuilds rebuilds, Grades grades)
            throws InterruptedException {
        Work work = trial.work();
        if (work == null) {
            return;
        }
        Task own = before.get(trial.key().task());
        Task task = editedVersion(own)
                .map(other -> Selection.withChecksOf(other, own))
                .orElse(own);
        // A trial that was set aside with no verdict left may still hold work that was read by other rules.
        boolean otherRules = sweep.gradedByOtherRules()
                || (isSetAside(trial.outcome()) && trial.outcome().checks().isEmpty());
        Rechecks checks = new Rechecks(own, task, trial.outcome(), work, otherRules, terms.judgeAgain());
        if (otherRules || checks.needEnvironment() || checks.needJudge()) {
            rebuilds.add(
                    trial.key().model(),
                    rebuilder.plan(trial, checks, rebuilds.started()),
                    grade -> keep(trial, checks, grade, grades));
        } else {
            keep(
                    trial,
                    checks,
                    new Rebuilder.Grade(Grader.grade(checks.criteria(false), work, Session.NONE, null), null),
                    grades);
        }
    }

    private void keep(StoredTrial trial, Rechecks checks, Rebuilder.Grade grade, Grades grades)
            throws InterruptedException {
        Failure failure = grade.outcome().failure();
        Outcome outcome =
                isSetAside(grade.outcome()) ? new Outcome(failure, Map.of(), checks.standing()) : grade.outcome();
        boolean differs = differs(outcome, trial.outcome());
        if (failure != null && isSetAside(outcome)) {
            String note =
                    trial.task() + ":" + sweep.models().get(trial.key().model()).name() + ":"
                            + trial.key().repeat() + " cannot be regraded: " + failure.reason();
            if (terms.allOrNothing()) {
                throw new Refused(note);
            }
            notes.add(note);
            setAside++;
        } else {
            graded++;
            changed += differs ? 1 : 0;
            flipped += outcome.status() == trial.outcome().status() ? 0 : 1;
        }
        if (differs) {
            grades.replace(trial.key(), outcome);
        }
        if (grade.work() != null) {
            grades.replace(trial.key(), grade.work());
        }
    }

    /** Empty unless the edited suites have the task, with the same problem. */
    private Optional<Task> editedVersion(Task own) {
        return edited.apply(Selection.name(own))
                .filter(task -> task.problemHash().equals(own.problemHash()));
    }

    /** Those that change, by position. A task with no result yet counts too, since its trials will meet these checks. */
    private Map<Integer, String> checksHashes() {
        Map<Integer, String> hashes = new HashMap<>();
        for (int position = 0; position < before.size(); position++) {
            Task own = before.get(position);
            Optional<Task> task = editedVersion(own);
            String hash = task.orElse(own).checksHash();
            if (sweep.gradedByOtherRules() || !hash.equals(own.checksHash())) {
                hashes.put(position, hash);
            }
            if (task.isEmpty() && !terms.suites().isEmpty()) {
                notes.add(own.id()
                        + (sweep.gradedByOtherRules() ? " keeps its checks: " : " keeps its grades: ")
                        + (edited.apply(Selection.name(own)).isEmpty()
                                ? "the suite no longer has it"
                                : "its prompt, files or environment changed, so it must be run again"));
            }
        }
        return hashes;
    }

    private static boolean isSetAside(Outcome outcome) {
        return outcome.failure() != null && outcome.failure().cause() == Cause.NOT_REGRADED;
    }

    private boolean differs(Outcome one, Outcome other) {
        return one.status() != other.status()
                || (sweep.gradedByOtherRules() && !cause(one).equals(cause(other)))
                || !findings(one).equals(findings(other))
                || !one.scores().equals(other.scores());
    }

    private static Optional<Cause> cause(Outcome outcome) {
        return Optional.ofNullable(outcome.failure()).map(Failure::cause);
    }

    /** What a passing check saw is no part of the grade. */
    private static List<Outcome.Finding> findings(Outcome outcome) {
        return outcome.checks().stream()
                .map(finding -> Boolean.TRUE.equals(finding.verdict().passed())
                        ? new Outcome.Finding(
                                finding.name(),
                                finding.decides(),
                                new Verdict(true, finding.verdict().score(), ""))
                        : finding)
                .toList();
    }
}
