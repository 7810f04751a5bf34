package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRegrade;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a {@link SweepRegrade} of a held sweep this process's models and environments, and words its result. */
record RegradeLauncher(Wiring wiring, StoredSweep sweep, SweepAttempt attempt) implements SweepRegrade.Means {
    private static final int MOST_NOTES = 50;

    /** @param snapshots none to keep the sweep's own checks */
    SweepRegrade.Summary regrade(List<SuiteSnapshot> snapshots, boolean judgeAgain) throws InterruptedException {
        List<Task> tasks = wiring.suites().stored(wiring.store(), sweep);
        List<Suite> suites = wiring.suites().read(snapshots);
        Contestant judge = judge(
                suites.isEmpty()
                        ? tasks
                        : suites.stream()
                                .flatMap(suite -> suite.tasks().stream())
                                .toList(),
                judgeAgain);
        return new SweepRegrade(
                        wiring.store(),
                        sweep,
                        tasks,
                        new SweepRegrade.Terms(snapshots, suites, judge, judgeAgain, false))
                .run(attempt, this);
    }

    /**
     * Brings a sweep that another release graded under today's rules, if the plan may add a result to it.
     *
     * @throws UserError if that would cost money or a grade, which is the user's to decide
     */
    void catchUp(SweepPlan plan) throws InterruptedException {
        if (!sweep.gradedByOtherRules()) {
            return;
        }
        ResultTotals.Count count = wiring.store().tallies().count(sweep);
        if (count.results() - count.errors() == plan.trials()) {
            return;
        }
        wiring.messages()
                .say(
                        "Sweep " + sweep.id()
                                + " was graded by the rules of another release. Regrading its stored replies first, with no model call.");
        try {
            SweepRegrade.Terms terms = new SweepRegrade.Terms(List.of(), List.of(), plan.judge(), false, true);
            describe(new SweepRegrade(wiring.store(), sweep, plan.tasks(), terms).run(attempt, this))
                    .forEach(wiring.messages()::say);
        } catch (SweepRegrade.Refused e) {
            throw new UserError(
                    "sweep " + sweep.id() + " keeps its grades, and cannot go on under two sets of rules: "
                            + e.getMessage()
                            + "\nTo go on, and run such trials again:\n  shakedown regrade " + sweep.id() + " --stored"
                            + (plan.judge() == null ? "" : " --judge") + "\n  shakedown resume " + sweep.id()
                            + " --retry-errors",
                    e);
        }
    }

    static List<String> describe(SweepRegrade.Summary summary) {
        List<String> lines = new ArrayList<>();
        lines.add("Checked " + Texts.count(summary.graded(), "trial") + " again: "
                + Texts.count(summary.changed(), "new grade") + ", " + DisplayValues.number(summary.flipped())
                + " with another status. Earlier grades are kept.");
        summary.notes().stream().limit(MOST_NOTES).map(DisplayValues::line).forEach(lines::add);
        if (summary.notes().size() > MOST_NOTES) {
            lines.add("and " + (summary.notes().size() - MOST_NOTES) + " more such notes");
        }
        if (summary.setAside() > 0) {
            lines.add("Left out of every rate and comparison, as not_regraded: "
                    + Texts.count(summary.setAside(), "trial")
                    + ". Another regrade tries again, and 'resume --retry-errors' runs such trials again.");
        }
        return lines;
    }

    @Override
    public Contestant contestant(StoredModel model) throws InterruptedException {
        return wiring.models().keyless().restore(model, false);
    }

    @Override
    public void prepare(Task task) throws InterruptedException {
        if (SweepLauncher.needXo(List.of(task))) {
            wiring.xo().requireSameTarget(sweep.tools());
        }
        task.environment().prepare();
    }

    /** The sweep's judge. One that has none gets the configured one, if that is to be asked. */
    private @Nullable Contestant judge(List<Task> tasks, boolean asked) throws InterruptedException {
        StoredModel stored = sweep.settings().judge();
        boolean priced = sweep.settings().budget() != null;
        if (!asked) {
            return stored == null ? null : contestant(stored);
        }
        if (stored == null) {
            List<Contestant> contestants = new ArrayList<>();
            for (StoredModel model : sweep.models()) {
                contestants.add(contestant(model));
            }
            Contestant chosen = JudgeChoice.choose(wiring.models(), tasks, contestants, priced);
            if (chosen == null) {
                return null;
            }
            stored = StoredModel.of(chosen);
        }
        // A plan refuses a judge whose calls a budget cannot bound.
        return new SweepPlan(List.of(), List.of(), wiring.models().restore(stored, priced), sweep.settings()).judge();
    }
}
