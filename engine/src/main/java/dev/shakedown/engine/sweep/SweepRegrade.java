package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.GradeHistory;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.Grader;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Grades a sweep's stored trials again, with no call to a model under test. Afterwards all the graded trials of a task were
 * graded by the same checks and by today's rules: one that could not be is set aside as an error. It is stored whole or
 * not at all.
 */
public final class SweepRegrade {
    private final SweepStore store;
    private final StoredSweep sweep;
    private final Terms terms;
    private final List<Task> before;
    private final EditedTasks edited;
    private final List<String> notes = new ArrayList<>();
    private long graded;
    private long changed;
    private long flipped;
    private long setAside;
    private long reviewed;

    /** What a rebuilt trial needs from the process. */
    public interface RebuildContext {
        /** The model as the sweep knew it, which is never called. A {@link UserError} sets its trials aside. */
        Contestant contestant(StoredModel model) throws InterruptedException;

        /** @throws UserError to end the regrade, if stored replies may not act in the task's environment */
        void permitRebuild(Task task);
    }

    /**
     * @param snapshots of the edited suites; none to keep the sweep's own checks
     * @param suites read from those
     * @param judge the sweep's, or the one that it is to have
     * @param judgeAgain whether the judge is called
     * @param allOrNothing whether a trial that cannot be regraded ends the regrade with {@link Refused}
     */
    public record Terms(
            List<SuiteSnapshot> snapshots,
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
    public SweepRegrade(SweepStore store, StoredSweep sweep, List<Task> tasks, Terms terms) {
        this.store = store;
        this.sweep = sweep;
        this.terms = terms;
        before = tasks;
        edited = new EditedTasks(tasks, terms.suites());
    }

    /** Call it once. */
    public Summary run(SweepAttempt attempt, RebuildContext rebuildContext) throws InterruptedException {
        Contestant judge = terms.judge();
        SweepSettings settings = judge == null || sweep.settings().judge() != null
                ? sweep.settings()
                : sweep.settings().judgedBy(StoredModel.of(judge));
        BigDecimal cap = terms.judgeAgain() ? settings.budget() : null;
        SweepBudget budget =
                cap == null ? null : new SweepBudget(cap, store.ledger().accounts(sweep));
        // An earlier release's regrade kept the verdicts of the checks that it replaced.
        boolean staleVerdicts =
                sweep.gradedByOtherRules() && store.sweeps().snapshots(sweep).size() > 1;
        store.regrade(sweep, settings, terms.snapshots(), grades -> {
            try (SweepRecorder recorder = attempt.recorder();
                    RebuildExecutor rebuilds = new RebuildExecutor(settings.concurrency(), budget)) {
                TrialRebuilder rebuilder = new TrialRebuilder(store, sweep, rebuildContext, judge, recorder);
                store.trials()
                        .forEach(
                                sweep, trial -> regrade(trial.asChecked(), staleVerdicts, rebuilder, rebuilds, grades));
                rebuilds.finish();
            }
            grades.gradedBy(checksHashes());
        });
        SweepEnding.restate(store, sweep, attempt);
        if (reviewed > 0) {
            notes.add("The reviewer's verdict stands in " + Texts.count(reviewed, "trial"));
        }
        return new Summary(graded, changed, flipped, setAside, List.copyOf(notes));
    }

    private void regrade(
            StoredTrial trial,
            boolean staleVerdicts,
            TrialRebuilder rebuilder,
            RebuildExecutor rebuilds,
            GradeHistory grades)
            throws InterruptedException {
        GradableWork work = trial.work();
        if (work == null) {
            return;
        }
        Task own = before.get(trial.key().task());
        Task task = edited.versionOf(own).map(other -> own.withChecksOf(other)).orElse(own);
        // A trial that was set aside with no deciding verdict left may still hold work that was read by other rules.
        boolean otherRules = sweep.gradedByOtherRules()
                || (isSetAside(trial.outcome())
                        && trial.outcome().checks().stream().noneMatch(TrialOutcome.Finding::decides));
        TrialOutcome earlier =
                staleVerdicts ? new TrialOutcome(trial.outcome().failure(), Map.of(), List.of()) : trial.outcome();
        RecheckPlan checks = new RecheckPlan(own, task, earlier, work, otherRules, terms.judgeAgain());
        if (otherRules || checks.needEnvironment() || checks.needJudge()) {
            rebuilds.add(
                    trial.key().model(),
                    rebuilder.plan(trial, checks, rebuilds.started()),
                    grade -> keep(trial, checks, grade, grades));
        } else {
            keep(
                    trial,
                    checks,
                    new TrialRebuilder.Grade(Grader.grade(checks.criteria(false), work, Session.NONE, null), null),
                    grades);
        }
    }

    private void keep(StoredTrial trial, RecheckPlan checks, TrialRebuilder.Grade grade, GradeHistory grades)
            throws InterruptedException {
        Failure failure = grade.outcome().failure();
        TrialOutcome outcome =
                isSetAside(grade.outcome()) ? new TrialOutcome(failure, Map.of(), checks.standing()) : grade.outcome();
        boolean differs = differs(outcome, trial.outcome());
        if (trial.review() != null) {
            reviewed++;
            graded++;
            changed += differs ? 1 : 0;
        } else if (failure != null && isSetAside(outcome)) {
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

    /** Those that change, by position. A task with no result yet counts too, since its trials will meet these checks. */
    private Map<Integer, String> checksHashes() {
        Map<Integer, String> hashes = new HashMap<>();
        for (int position = 0; position < before.size(); position++) {
            Task own = before.get(position);
            Optional<Task> task = edited.versionOf(own);
            String hash = task.orElse(own).checksHash();
            if (sweep.gradedByOtherRules() || !hash.equals(own.checksHash())) {
                hashes.put(position, hash);
            }
            if (task.isEmpty() && !terms.suites().isEmpty()) {
                notes.add(own.id()
                        + (sweep.gradedByOtherRules() ? " keeps its checks: " : " keeps its grades: ")
                        + (!edited.hasIdOf(own)
                                ? "the suite no longer has it"
                                : "its prompt, files or environment changed, so it must be run again"));
            }
        }
        return hashes;
    }

    private static boolean isSetAside(TrialOutcome outcome) {
        return outcome.failure() != null && outcome.failure().cause() == FailureCause.NOT_REGRADED;
    }

    private boolean differs(TrialOutcome one, TrialOutcome other) {
        return one.status() != other.status()
                || (sweep.gradedByOtherRules() && !cause(one).equals(cause(other)))
                || !findings(one).equals(findings(other))
                || !one.scores().equals(other.scores());
    }

    private static Optional<FailureCause> cause(TrialOutcome outcome) {
        return Optional.ofNullable(outcome.failure()).map(Failure::cause);
    }

    /** What a passing check saw is no part of the grade. */
    private static List<TrialOutcome.Finding> findings(TrialOutcome outcome) {
        return outcome.checks().stream()
                .map(finding -> Boolean.TRUE.equals(finding.verdict().passed())
                        ? new TrialOutcome.Finding(
                                finding.name(),
                                finding.decides(),
                                new CheckVerdict(true, finding.verdict().score(), ""))
                        : finding)
                .toList();
    }
}
