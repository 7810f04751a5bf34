package dev.shakedown.benchmarks.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.agents.AgentPlace;
import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceState;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.runtime.session.GuestInventory;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A trial's open project. As a machine it is one of the instances, with the root folder as its working folder. */
record IncusSession(
        IncusOptions options,
        ProjectLease lease,
        ToolDispatcher dispatcher,
        TrialCheckers checkers,
        Map<String, Object> before,
        String name)
        implements MachineSession, AgentPlace {
    static IncusSession of(
            IncusOptions options, ProjectLease lease, ImageFingerprints images, TrialCheckers checkers, Trial trial)
            throws InterruptedException {
        String first = options.instances().getFirst().filled(trial.variables()).name();
        InstanceGuest guest = new InstanceGuest(lease, first);
        if (takesAgents(options, guest)) {
            guest.mount(trial.mounts());
        }
        return new IncusSession(
                options,
                lease,
                new IncusTools(options, lease, images, first, trial.hasLastingShell()).dispatcher(),
                checkers,
                instances(lease),
                first);
    }

    @Override
    public Optional<TerminalSession> enter() {
        return takesAgents(options, guest())
                ? Optional.of(
                        new AgentPlace.Shell(guest(), IncusTools.ROOTS_HOME, "It runs as root on the task's machine."))
                : Optional.empty();
    }

    /** An agent's files and its gateway are on this machine. */
    private static boolean takesAgents(IncusOptions options, InstanceGuest guest) {
        return options.isOneRunningContainer() && guest.isOnThisMachine();
    }

    @Override
    public List<Tool> tools() {
        return dispatcher.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        // Otherwise a model could use up its turns on instances that the host has stopped, and fail for that.
        lease.requireSameDaemon();
        String result = lease.attempt(() -> dispatcher.call(tool, arguments), ToolError::new);
        keepServicesRunning();
        return result;
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        lease.requireSameDaemon();
        if (options.restart()) {
            restart();
        }
        keepServicesRunning();
        checkers.requireNoServiceFailed();
        return Map.of(
                "instances",
                lease.attempt(() -> instances(lease), lease.project().api().connection()::lost),
                "before",
                before);
    }

    /**
     * Each instance and snapshot as a resource, and the files and services of the instances that run. A new one has nothing
     * to be compared with, so it is listed only to find secrets.
     */
    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        lease.requireSameDaemon();
        List<Inventory.Item> items = new ArrayList<>();
        for (InstanceState state : lease.attempt(
                () -> InstanceState.all(lease.project().api()),
                lease.project().api().connection()::lost)) {
            Map<String, Object> fields = state.shown();
            fields.remove("name");
            fields.remove("snapshots");
            if (!state.running()) {
                // Its files are not listed, so this is all that shows that they may have changed.
                fields.put("restarted", new Inventory.Digest(state.started()));
            }
            items.add(new Inventory.Item(Inventory.Kind.RESOURCE, "instance/" + state.name(), state.created(), fields));
            state.snapshotTimes()
                    .forEach((snapshot, time) -> items.add(new Inventory.Item(
                            Inventory.Kind.RESOURCE,
                            "snapshot/" + state.name() + "/" + snapshot,
                            state.name() + " " + time,
                            Map.of())));
            if ((before.containsKey(state.name()) || !secrets.isEmpty())
                    && state.status().equals("running")) {
                items.addAll(GuestInventory.ofSystem(
                                instance(state.name()),
                                state.name(),
                                state.name().equals(name),
                                secrets)
                        .items());
            }
        }
        return new Inventory(items, "");
    }

    @Override
    public MachineSession instance(String other) {
        return new IncusSession(options, lease, dispatcher, checkers, before, other);
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return guest().runScript(script, CommandContext.DEFAULT, input.getBytes(UTF_8), timeLimit);
    }

    @Override
    public Output runCheck(String script, String input, Duration timeLimit) throws InterruptedException {
        return lease.attempt(
                () -> checkers.check(guest(), script, input.getBytes(UTF_8), timeLimit),
                lease.project().api().connection()::lost);
    }

    @Override
    public boolean hasChecker() {
        return checkers.areUsed();
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return guest().read(path);
    }

    InstanceGuest guest() {
        return new InstanceGuest(lease, name);
    }

    @Override
    public void close() {
        lease.close();
    }

    private void keepServicesRunning() throws InterruptedException {
        lease.attempt(
                () -> {
                    checkers.keepServicesRunning();
                    return true;
                },
                lease.project().api().connection()::lost);
    }

    /** All stop before any starts. One that hangs while it boots is checked as it is. */
    private void restart() throws InterruptedException {
        List<InstanceGuest> running = lease
                .attempt(
                        () -> InstanceState.all(lease.project().api()),
                        lease.project().api().connection()::lost)
                .stream()
                .filter(InstanceState::running)
                .map(state -> new InstanceGuest(lease, state.name()))
                .toList();
        for (InstanceGuest guest : running) {
            guest.orModelsFault("could not be stopped", () -> {
                guest.instance().stop();
                return true;
            });
        }
        for (InstanceGuest guest : running) {
            guest.orModelsFault("did not survive a restart", () -> {
                guest.instance().start();
                return guest.awaitBoot();
            });
        }
    }

    private static Map<String, Object> instances(ProjectLease lease) throws InterruptedException {
        Map<String, Object> instances = new TreeMap<>();
        InstanceState.all(lease.project().api()).forEach(state -> instances.put(state.name(), state.observed()));
        return instances;
    }
}
