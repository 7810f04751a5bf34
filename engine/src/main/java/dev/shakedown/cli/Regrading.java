package dev.shakedown.cli;

import dev.shakedown.core.Contestant;
import dev.shakedown.core.Snapshot;
import dev.shakedown.core.Suite;
import dev.shakedown.core.Task;
import dev.shakedown.core.UserError;
import dev.shakedown.report.Display;
import dev.shakedown.store.Attempt;
import dev.shakedown.store.StoredModel;
import dev.shakedown.store.Sweep;
import dev.shakedown.store.Tallies;
import dev.shakedown.support.Texts;
import dev.shakedown.sweep.Plan;
import dev.shakedown.sweep.Regrade;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a {@link Regrade} of a held sweep this process's models and environments, and words its result. */
record Regrading(Wiring wiring, Sweep sweep, Attempt attempt) implements Regrade.Means {
    private static final int MOST_NOTES = 50;

    /** @param snapshots none to keep the sweep's own checks */
    Regrade.Summary regrade(List<Snapshot> snapshots, boolean judgeAgain) throws InterruptedException {
        List<Task> tasks = wiring.suites().stored(wiring.store(), sweep);
        List<Suite> suites = wiring.suites().read(snapshots);
        Contestant judge = judge(
                suites.isEmpty()
                        ? tasks
                        : suites.stream()
                                .flatMap(suite -> suite.tasks().stream())
                                .toList(),
                judgeAgain);
        return new Regrade(wiring.store(), sweep, tasks, new Regrade.Terms(snapshots, suites, judge, judgeAgain, false))
                .run(attempt, this);
    }

    /**
     * Brings a sweep that another release graded under today's rules, if the plan may add a result to it.
     *
     * @throws UserError if that would cost money or a grade, which is the user's to decide
     */
    void catchUp(Plan plan) throws InterruptedException {
        if (!sweep.gradedByOtherRules()) {
            return;
        }
        Tallies.Count count = wiring.store().tallies().count(sweep);
        if (count.results() - count.errors() == plan.trials()) {
            return;
        }
        wiring.messages()
                .say(
                        "Sweep " + sweep.id()
                                + " was graded by the rules of another release. Regrading its stored replies first, with no model call.");
        try {
            Regrade.Terms terms = new Regrade.Terms(List.of(), List.of(), plan.judge(), false, true);
            describe(new Regrade(wiring.store(), sweep, plan.tasks(), terms).run(attempt, this))
                    .forEach(wiring.messages()::say);
        } catch (Regrade.Refused e) {
            throw new UserError(
                    "sweep " + sweep.id() + " keeps its grades, and cannot go on under two sets of rules: "
                            + e.getMessage()
                            + "\nTo go on, and run such trials again:\n  shakedown regrade " + sweep.id() + " --stored"
                            + (plan.judge() == null ? "" : " --judge") + "\n  shakedown resume " + sweep.id()
                            + " --retry-errors",
                    e);
        }
    }

    static List<String> describe(Regrade.Summary summary) {
        List<String> lines = new ArrayList<>();
        lines.add("Checked " + Texts.count(summary.graded(), "trial") + " again: "
                + Texts.count(summary.changed(), "new grade") + ", " + Display.number(summary.flipped())
                + " with another status. Earlier grades are kept.");
        summary.notes().stream().limit(MOST_NOTES).map(Display::line).forEach(lines::add);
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
        if (Launch.needXo(List.of(task))) {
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
            Contestant chosen = Judges.choose(wiring.models(), tasks, contestants, priced);
            if (chosen == null) {
                return null;
            }
            stored = StoredModel.of(chosen);
        }
        // A plan refuses a judge whose calls a budget cannot bound.
        return new Plan(List.of(), List.of(), wiring.models().restore(stored, priced), sweep.settings()).judge();
    }
}
