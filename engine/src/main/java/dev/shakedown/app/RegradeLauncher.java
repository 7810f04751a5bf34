package dev.shakedown.app;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRegrade;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a {@link SweepRegrade} of a held sweep this process's models and environments. */
record RegradeLauncher(
        SweepStore store,
        Contestants models,
        SweepTools tools,
        Consumer<String> say,
        StoredSweep sweep,
        SweepAttempt attempt,
        Asked asked)
        implements SweepRegrade.RebuildContext {

    /** What the user asked for, which bounds where stored replies may act again. */
    enum Asked {
        MORE_TRIALS,
        REGRADE,
        REGRADE_ON_REAL_SERVER
    }

    /** @param snapshots none to keep the sweep's own checks */
    SweepRegrade.Summary regrade(SuiteFinder finder, List<SuiteSnapshot> snapshots, boolean judgeAgain)
            throws InterruptedException {
        List<Task> tasks = finder.stored(store, sweep);
        List<Suite> suites = finder.readFor(sweep, snapshots);
        Contestant judge = judge(
                suites.isEmpty()
                        ? tasks
                        : suites.stream()
                                .flatMap(suite -> suite.tasks().stream())
                                .toList(),
                judgeAgain);
        return new SweepRegrade(
                        store, sweep, tasks, new SweepRegrade.Terms(snapshots, suites, judge, judgeAgain, false))
                .run(attempt, this);
    }

    /**
     * Brings a sweep that another release graded under today's rules, if the plan may add a result to it.
     *
     * @throws UserError if that would cost money or a grade, which is the user's to decide
     */
    void regradeIfRulesChanged(SweepPlan plan) throws InterruptedException {
        if (!sweep.gradedByOtherRules()) {
            return;
        }
        ResultTotals.Count count = store.totals().count(sweep);
        if (count.results() - count.errors() == plan.trials()) {
            return;
        }
        say.accept(
                "Sweep " + sweep.id()
                        + " was graded by the rules of another release. Regrading its stored replies first, with no model call.");
        try {
            SweepRegrade.Terms terms = new SweepRegrade.Terms(List.of(), List.of(), plan.judge(), false, true);
            RegradeReport.lines(new SweepRegrade(store, sweep, plan.tasks(), terms).run(attempt, this))
                    .forEach(say);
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

    @Override
    public Contestant contestant(StoredModel model) throws InterruptedException {
        return models.keyless().restore(model, false);
    }

    @Override
    public void permitRebuild(Task task) {
        tools.requireSame(sweep, List.of(task));
        List<String> servers = tools.plugins().usedBy(List.of(task)).all(Plugin::realServers);
        if (!servers.isEmpty() && asked != Asked.REGRADE_ON_REAL_SERVER) {
            throw unasked("apply the stored code to " + String.join(" and ", servers) + " again", "--real-server");
        }
        if (asked == Asked.MORE_TRIALS
                && !tools.settings().sandboxed()
                && !task.environmentKind().equals(Task.NO_ENVIRONMENT)) {
            throw unasked("run the stored commands again, with your files and network", "--unsafe-no-sandbox");
        }
    }

    private UserError unasked(String action, String flag) {
        return new UserError("sweep " + sweep.id() + " keeps its grades: a regrade would " + action
                + ".\nTo allow that, "
                + (asked == Asked.MORE_TRIALS ? "first run: shakedown regrade " + sweep.id() + " --stored " : "add ")
                + flag);
    }

    /** The sweep's judge. One that has none gets the configured one, if that is to be asked. */
    private @Nullable Contestant judge(List<Task> tasks, boolean again) throws InterruptedException {
        StoredModel stored = sweep.settings().judge();
        boolean priced = sweep.settings().budget() != null;
        if (!again) {
            return stored == null ? null : contestant(stored);
        }
        if (stored == null) {
            List<Contestant> contestants = new ArrayList<>();
            for (StoredModel model : sweep.models()) {
                contestants.add(contestant(model));
            }
            Contestant chosen = JudgeChoice.choose(models, tasks, contestants, priced);
            if (chosen == null) {
                return null;
            }
            stored = StoredModel.of(chosen);
        }
        ImportedModels.requireOwn(models, sweep, stored);
        // A plan refuses a judge whose calls a budget cannot bound.
        return new SweepPlan(List.of(), List.of(), models.restore(stored, priced), sweep.settings()).judge();
    }
}
