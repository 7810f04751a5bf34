package dev.shakedown.app;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.distributed.WorkerCluster;
import dev.shakedown.engine.store.ReviewTable;
import dev.shakedown.engine.store.StoppingRule;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.sweep.BudgetShortfall;
import dev.shakedown.engine.sweep.LocalRun;
import dev.shakedown.engine.sweep.ReusedModels;
import dev.shakedown.engine.sweep.SweepEnding;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRegrade;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one way to start, resume, extend, pause, cancel, regrade, review and delete a sweep, so that the command line and the HTTP API
 * cannot disagree. Thread-safe. It refuses with a {@link UserError}.
 */
public final class SweepService {
    private final LazyStore database;
    private final SuiteFinder suites;
    private final Contestants models;
    private final SweepTools tools;
    private final LeftoverCleaner cleaner;
    private final @Nullable WorkerCluster cluster;
    private final Function<SweepPlan, TrialEvent.Listener> listeners;
    private final Consumer<String> say;

    /** @param cluster null if trials run in this process */
    SweepService(
            LazyStore database,
            SuiteFinder suites,
            Contestants models,
            SweepTools tools,
            LeftoverCleaner cleaner,
            @Nullable WorkerCluster cluster,
            Function<SweepPlan, TrialEvent.Listener> listeners,
            Consumer<String> say) {
        this.database = database;
        this.suites = suites;
        this.models = models;
        this.tools = tools;
        this.cleaner = cleaner;
        this.cluster = cluster;
        this.listeners = listeners;
        this.say = say;
    }

    /** How a stored sweep is to differ when it goes on. A null keeps what it has. */
    public record Changes(
            List<String> addedModels,
            @Nullable Integer repeats,
            @Nullable Integer concurrency,
            @Nullable BigDecimal budget,
            boolean retryErrors) {}

    /** Asks the user before money is spent. */
    public interface Confirmation {
        Confirmation ALWAYS = plan -> true;

        boolean confirms(SweepPlan plan) throws InterruptedException;
    }

    /** Follows a sweep while its trials run. */
    public interface Observer {
        Observer NONE = (run, trials) -> trials.run();

        /** @param trials runs them, and must be called once */
        void watch(SweepRun run, Trials trials) throws InterruptedException;

        interface Trials {
            void run() throws InterruptedException;
        }
    }

    /** False if workers run them. */
    public boolean runsTrialsHere() {
        return cluster == null;
    }

    /** @param priced whether to look up prices that the configuration lacks */
    public SweepPlan plan(SweepRequest request, List<Task> tasks, boolean priced) throws InterruptedException {
        List<Contestant> contestants = models.named(models.varied(request.models(), request.vary()), priced);
        Contestant judge = JudgeChoice.choose(models, tasks, contestants, priced);
        StoredSweep reused =
                request.reuse() == null ? null : database.get().sweeps().find(request.reuse());
        SweepSettings settings = new SweepSettings(
                request.rules(),
                request.repeats(),
                request.concurrency(),
                request.budget(),
                judge == null ? null : StoredModel.of(judge),
                reused == null ? null : reused.id(),
                request.untilDecided());
        requireDecidable(settings, contestants.size());
        if (reused != null) {
            ReusedModels.unmatched(contestants, reused)
                    .forEach(name -> say.accept("warning: no reply of '" + name + "' is reused, since sweep "
                            + reused.id() + " has no model with its server, id and parameters"));
        }
        return new SweepPlan(tasks, contestants, judge, settings);
    }

    /** Readies the tools and stores a new sweep. Empty if it is not confirmed. */
    public Optional<HeldSweep> start(
            @Nullable String name, SweepPlan plan, List<SuiteSnapshot> snapshots, Confirmation confirmation)
            throws InterruptedException {
        Map<String, String> versions = tools.prepare(plan);
        if (!confirmation.confirms(plan)) {
            return Optional.empty();
        }
        List<StoredModel> stored =
                plan.contestants().stream().map(StoredModel::of).toList();
        SweepStore store = database.get();
        StoredSweep sweep = store.sweeps()
                .create(new SweepTable.Draft(name, plan.settings(), versions, stored, snapshots, plan.tasks()));
        SweepAttempt attempt = store.begin(sweep);
        try {
            return Optional.of(new HeldSweep(sweep, plan, attempt, newRun(sweep, plan, false)));
        } catch (InterruptedException | RuntimeException e) {
            attempt.close();
            throw e;
        }
    }

    /**
     * Takes a stored sweep up again, and extends it if the changes say so. Empty if it is to grow, and that is not confirmed.
     *
     * @throws UserError if another process is at work on it
     */
    public Optional<HeldSweep> resume(StoredSweep found, Changes changes, Confirmation confirmation)
            throws InterruptedException {
        SweepStore store = database.get();
        tools.requireSame(found);
        requireDecidable(found.settings(), found.models().size());
        store.handovers().takeBack(found, handover -> {
            say.accept("Taking sweep " + found.id() + " back from its workers");
            if (cluster != null) {
                cluster.temporal().terminate(handover);
            }
        });
        SweepAttempt attempt = store.begin(found);
        HeldSweep held = null;
        try {
            StoredSweep sweep = store.sweeps().find(found.id());
            SweepPlan plan = restore(sweep, changes);
            tools.prepare(plan).forEach((tool, version) -> {
                if (!version.equals(sweep.tools().get(tool))) {
                    say.accept("warning: the sweep began with " + tool + " "
                            + sweep.tools().getOrDefault(tool, "as usual") + ", and goes on with " + version);
                }
            });
            if (plan.trials() <= sweep.trials() || confirmation.confirms(plan)) {
                new RegradeLauncher(store, models, tools, say, sweep, attempt, RegradeLauncher.Asked.MORE_TRIALS)
                        .regradeIfRulesChanged(plan);
                List<StoredModel> added = plan.contestants().stream()
                        .skip(sweep.models().size())
                        .map(StoredModel::of)
                        .toList();
                StoredSweep changed = store.sweeps().change(sweep, plan.settings(), added);
                BudgetShortfall.of(store, changed, plan, changes.retryErrors())
                        .forEach(shortfall -> say.accept("warning: " + shortfall.warning()));
                held = new HeldSweep(changed, plan, attempt, newRun(changed, plan, changes.retryErrors()));
            }
            return Optional.ofNullable(held);
        } finally {
            if (held == null) {
                attempt.close();
            }
        }
    }

    /**
     * Removes what dead processes left, and runs the trials that have no result.
     *
     * @return the sweep as it ended
     */
    public StoredSweep run(HeldSweep held, Observer observer) throws InterruptedException {
        cleaner.removeLeftovers();
        SweepRun run = held.run();
        say.accept("Sweep " + held.sweep().id() + ": " + Texts.count(run.pending(), "trial") + " to run");
        observer.watch(run, () -> run.run(held.attempt(), listeners.apply(held.plan())));
        return database.get().sweeps().find(held.sweep().id());
    }

    /** Asks whichever process holds the sweep to pause it, go on with it or cancel it. */
    public void request(StoredSweep sweep, StoredSweep.DesiredState desire) throws InterruptedException {
        database.get().controls().desire(sweep, desire);
    }

    /** Cancels without waiting for the calls that were sent. */
    public void forceCancel(StoredSweep sweep) throws InterruptedException {
        database.get().controls().forceCancel(sweep);
    }

    /**
     * Grades the stored replies again.
     *
     * @param from where the suites are now: none for the sweep's own copy, and null for where the sweep found them
     * @param onRealServer whether trials may be rebuilt on a server of the user's
     */
    public SweepRegrade.Summary regrade(
            StoredSweep found, @Nullable List<String> from, boolean judgeAgain, boolean onRealServer)
            throws InterruptedException {
        SweepStore store = database.get();
        try (SweepAttempt attempt = store.begin(found)) {
            // It may have been extended before it was held.
            StoredSweep sweep = store.sweeps().find(found.id());
            RegradeLauncher.Asked asked =
                    onRealServer ? RegradeLauncher.Asked.REGRADE_ON_REAL_SERVER : RegradeLauncher.Asked.REGRADE;
            return new RegradeLauncher(store, models, tools, say, sweep, attempt, asked)
                    .regrade(suites, from == null ? takeAgain(sweep) : suites.take(from), judgeAgain);
        }
    }

    /**
     * Gives a trial a person's verdict as its new grade.
     *
     * @param decision null to undo the review that it has
     * @return the trial as it now is
     */
    public StoredTrial review(StoredSweep found, TrialKey key, ReviewTable.@Nullable Decision decision)
            throws InterruptedException {
        SweepStore store = database.get();
        try (SweepAttempt attempt = store.begin(found)) {
            StoredSweep sweep = store.sweeps().find(found.id());
            StoredTrial trial = store.trials()
                    .find(sweep, key)
                    .orElseThrow(() -> new UserError("that trial has no result yet, so there is nothing to review"));
            if (decision == null && trial.review() == null) {
                throw new UserError("that trial has no review to undo");
            }
            TrialOutcome checked = trial.asChecked().outcome();
            if (decision != null
                    && trial.work() == null
                    && (checked.status() == TrialStatus.ERROR || checked.status() == TrialStatus.SKIPPED)) {
                throw new UserError("that trial has no work to review, through no fault of the model's: "
                        + requireNonNull(checked.failure()).reason());
            }
            store.reviews().set(sweep, key, decision);
            SweepEnding.restate(store, sweep, attempt);
            return store.trials().find(sweep, key).orElseThrow();
        }
    }

    /**
     * Removes the sweep, and first what dead processes left behind, whose ledger goes with it.
     *
     * @throws UserError if another process is at work on it
     */
    public void delete(StoredSweep sweep) throws InterruptedException {
        SweepStore store = database.get();
        try (SweepAttempt attempt = store.begin(sweep)) {
            cleaner.removeLeftovers();
            store.sweeps().delete(sweep);
        }
    }

    private void requireDecidable(SweepSettings settings, int contestants) {
        StoppingRule rule = settings.untilDecided();
        if (rule != null && rule.failUnder() == null && contestants < 2) {
            throw new UserError(
                    "--until-decided needs something to decide: two models or more, or a gate with --fail-under");
        }
        if (rule != null && cluster != null) {
            throw new UserError(
                    "a sweep that runs until decided starts few trials at a time, on one machine; leave --temporal out");
        }
    }

    private List<SuiteSnapshot> takeAgain(StoredSweep sweep) throws InterruptedException {
        try {
            return database.get().sweeps().snapshots(sweep).getLast().stream()
                    .map(suites::takeAgain)
                    .toList();
        } catch (UserError e) {
            throw new UserError(
                    e.getMessage()
                            + "\nIf the suite has moved, say where it is with --from. --stored takes the sweep's own copy.",
                    e);
        }
    }

    private SweepRun newRun(StoredSweep sweep, SweepPlan plan, boolean retryErrors) throws InterruptedException {
        return cluster == null
                ? new LocalRun(database.get(), sweep, plan, retryErrors)
                : cluster.run(database.get(), sweep, plan, retryErrors);
    }

    /** A stored sweep's plan. It changes nothing, and needs no attempt. */
    private SweepPlan restore(StoredSweep sweep, Changes changes) throws InterruptedException {
        SweepSettings before = sweep.settings();
        SweepSettings settings = new SweepSettings(
                before.rules(),
                requireNonNullElse(changes.repeats(), before.repeats()),
                requireNonNullElse(changes.concurrency(), before.concurrency()),
                changes.budget() != null ? changes.budget() : before.budget(),
                before.judge(),
                before.reuse(),
                before.untilDecided());
        if (settings.repeats() < before.repeats()) {
            throw new UserError("--repeats is the new total, and the sweep already has " + before.repeats());
        }
        boolean priced = settings.budget() != null;
        List<Contestant> contestants = new ArrayList<>();
        List<String> added = new ArrayList<>(changes.addedModels());
        for (StoredModel model : sweep.models()) {
            ImportedModels.requireOwn(models, sweep, model);
            contestants.add(models.restore(model, priced));
            added.removeIf(model.name()::equals);
        }
        contestants.addAll(models.named(added, priced));
        if (before.judge() != null) {
            ImportedModels.requireOwn(models, sweep, before.judge());
        }
        Contestant judge = before.judge() == null ? null : models.restore(before.judge(), priced);
        JudgeChoice.requireImpartial(judge, contestants);
        List<Task> tasks = suites.stored(database.get(), sweep);
        try {
            return new SweepPlan(tasks, contestants, judge, settings);
        } catch (UserError e) {
            throw new UserError(
                    e.getMessage()
                            + "\nA sweep's models keep the settings that they began with; to change those, start a new sweep.",
                    e);
        }
    }
}
