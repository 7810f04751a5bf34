package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.distributed.WorkerCluster;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.sweep.LocalRun;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The steps before a sweep's first trial, for the commands and the service alike. */
final class SweepLauncher {
    private final Wiring wiring;

    SweepLauncher(Wiring wiring) {
        this.wiring = wiring;
    }

    /** A sweep that is this process's to run, until it is closed. */
    record Held(StoredSweep sweep, SweepPlan plan, SweepAttempt attempt) implements AutoCloseable {
        @Override
        public void close() throws InterruptedException {
            attempt.close();
        }
    }

    /** How a stored sweep is to differ when it goes on. A null keeps what it has. */
    record Changes(
            List<String> addedModels,
            @Nullable Integer repeats,
            @Nullable Integer concurrency,
            @Nullable BigDecimal budget) {}

    /** Has the last word before money is spent. */
    interface Consent {
        Consent GIVEN = plan -> true;

        boolean to(SweepPlan plan) throws InterruptedException;
    }

    /** @param priced whether to look up prices that the configuration lacks */
    SweepPlan plan(SweepRequest request, List<Task> tasks, boolean priced) throws InterruptedException {
        List<Contestant> contestants = wiring.models().named(request.models(), priced);
        Contestant judge = JudgeChoice.choose(wiring.models(), tasks, contestants, priced);
        SweepSettings settings = new SweepSettings(
                request.rules(),
                request.repeats(),
                request.concurrency(),
                request.budget(),
                judge == null ? null : StoredModel.of(judge));
        return new SweepPlan(tasks, contestants, judge, settings);
    }

    /** Readies the tools and stores a new sweep. Empty without consent. */
    Optional<Held> begin(@Nullable String name, SweepPlan plan, List<SuiteSnapshot> snapshots, Consent consent)
            throws InterruptedException {
        Map<String, String> tools = prepare(plan.tasks());
        if (!consent.to(plan)) {
            return Optional.empty();
        }
        List<StoredModel> models =
                plan.contestants().stream().map(StoredModel::of).toList();
        SweepStore store = wiring.store();
        StoredSweep sweep = store.sweeps()
                .create(new SweepTable.Draft(name, plan.settings(), tools, models, snapshots, plan.tasks()));
        return Optional.of(new Held(sweep, plan, store.begin(sweep)));
    }

    /**
     * Takes a stored sweep up again. Empty if it is to grow, and there is no consent.
     *
     * @throws UserError if another process is at work on it
     */
    Optional<Held> reopen(StoredSweep found, Changes changes, Consent consent) throws InterruptedException {
        SweepStore store = wiring.store();
        wiring.xo().requireSameTarget(found.tools());
        store.handovers().takeBack(found, handover -> {
            wiring.messages().say("Taking sweep " + found.id() + " back from its workers");
            wiring.cluster().ifPresent(cluster -> cluster.temporal().terminate(handover));
        });
        SweepAttempt attempt = store.begin(found);
        Held held = null;
        try {
            StoredSweep sweep = store.sweeps().find(found.id());
            SweepPlan plan = restore(sweep, changes);
            prepare(plan.tasks()).forEach((tool, version) -> {
                if (!version.equals(sweep.tools().get(tool))) {
                    wiring.messages()
                            .say("warning: the sweep began with " + tool + " "
                                    + sweep.tools().getOrDefault(tool, "as usual") + ", and goes on with " + version);
                }
            });
            if (plan.trials() <= sweep.trials() || consent.to(plan)) {
                new RegradeLauncher(wiring, sweep, attempt).catchUp(plan);
                List<StoredModel> added = plan.contestants().stream()
                        .skip(sweep.models().size())
                        .map(StoredModel::of)
                        .toList();
                held = new Held(store.sweeps().change(sweep, plan.settings(), added), plan, attempt);
            }
            return Optional.ofNullable(held);
        } finally {
            if (held == null) {
                attempt.close();
            }
        }
    }

    /** The run of a held sweep: on workers if the wiring has them, or else here. */
    SweepRun run(Held held, boolean retryErrors) throws InterruptedException {
        WorkerCluster cluster = wiring.cluster().orElse(null);
        return cluster == null
                ? new LocalRun(wiring.store(), held.sweep(), held.plan(), retryErrors)
                : cluster.run(wiring.store(), held.sweep(), held.plan(), retryErrors);
    }

    static boolean needXo(List<Task> tasks) {
        return tasks.stream().anyMatch(task -> task.environmentKind().equals("xo"));
    }

    /** Versions of everything that can move a score. Workers ready their own tools, and add those themselves. */
    Map<String, String> prepare(List<Task> tasks) throws InterruptedException {
        Map<String, String> tools = new TreeMap<>();
        if (wiring.cluster().isEmpty()) {
            tools.putAll(SweepPlan.prepare(tasks));
        } else if (needXo(tasks)) {
            tools.putAll(wiring.xo().targetAsTool());
        }
        tools.put("shakedown", ShakedownCli.version());
        if (!wiring.sandboxed()) {
            tools.put("sandbox", "none");
        }
        return tools;
    }

    /** A stored sweep's plan. It changes nothing, and needs no attempt. */
    SweepPlan restore(StoredSweep sweep, Changes changes) throws InterruptedException {
        SweepSettings before = sweep.settings();
        SweepSettings settings = new SweepSettings(
                before.rules(),
                requireNonNullElse(changes.repeats(), before.repeats()),
                requireNonNullElse(changes.concurrency(), before.concurrency()),
                changes.budget() != null ? changes.budget() : before.budget(),
                before.judge());
        if (settings.repeats() < before.repeats()) {
            throw new UserError("--repeats is the new total, and the sweep already has " + before.repeats());
        }
        boolean priced = settings.budget() != null;
        List<Contestant> contestants = new ArrayList<>();
        List<String> added = new ArrayList<>(changes.addedModels());
        for (StoredModel model : sweep.models()) {
            contestants.add(wiring.models().restore(model, priced));
            added.removeIf(model.name()::equals);
        }
        contestants.addAll(wiring.models().named(added, priced));
        Contestant judge = before.judge() == null ? null : wiring.models().restore(before.judge(), priced);
        JudgeChoice.requireImpartial(judge, contestants);
        List<Task> tasks = wiring.suites().stored(wiring.store(), sweep);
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
