package dev.shakedown.benchmarks.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceState;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A trial's open project. As a machine it is one of the instances, with the root folder as its working folder. */
record IncusSession(
        IncusOptions options, ProjectLease lease, ToolDispatcher dispatcher, Map<String, Object> before, String name)
        implements MachineSession {
    static IncusSession of(
            IncusOptions options, ProjectLease lease, ImageFingerprints images, Map<String, Object> variables)
            throws InterruptedException {
        String first = options.instances().getFirst().filled(variables).name();
        return new IncusSession(
                options, lease, new IncusTools(options, lease, images, first).dispatcher(), instances(lease), first);
    }

    @Override
    public List<Tool> tools() {
        return dispatcher.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        // Otherwise a model could use up its turns on instances that the host has stopped, and fail for that.
        lease.requireSameDaemon();
        return lease.attempt(() -> dispatcher.call(tool, arguments), ToolError::new);
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        lease.requireSameDaemon();
        if (options.restart()) {
            restart();
        }
        return Map.of(
                "instances",
                lease.attempt(() -> instances(lease), lease.project().api().connection()::lost),
                "before",
                before);
    }

    @Override
    public MachineSession instance(String other) {
        return new IncusSession(options, lease, dispatcher, before, other);
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return orWrecked(
                name,
                "cannot run a command",
                () -> guest().run(script, InstanceGuest.Mode.SCRIPT, Map.of(), input.getBytes(UTF_8), timeLimit)
                        .finished());
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return orWrecked(name, "cannot be read", () -> guest().read("/" + path));
    }

    @Override
    public void close() {
        lease.close();
    }

    /** All go down before any comes up, as in a power cut. One that hangs while it boots is checked as it is. */
    private void restart() throws InterruptedException {
        List<IncusInstance> running = lease
                .attempt(
                        () -> InstanceState.all(lease.project().api()),
                        lease.project().api().connection()::lost)
                .stream()
                .filter(InstanceState::running)
                .map(state -> lease.project().instance(state.name()))
                .toList();
        for (IncusInstance instance : running) {
            orWrecked(instance.name(), "could not be stopped", () -> {
                instance.stop();
                return true;
            });
        }
        for (IncusInstance instance : running) {
            orWrecked(instance.name(), "did not survive a restart", () -> {
                instance.start();
                return instance.awaitBoot();
            });
        }
    }

    private <T> T orWrecked(String instance, String what, ProjectLease.Work<T> work) throws InterruptedException {
        return lease.attempt(
                work, reason -> new TrialFault(FailureCause.WRONG_RESULT, instance + " " + what + ": " + reason));
    }

    private InstanceGuest guest() {
        return lease.project().instance(name).guest();
    }

    private static Map<String, Object> instances(ProjectLease lease) throws InterruptedException {
        Map<String, Object> instances = new TreeMap<>();
        InstanceState.all(lease.project().api()).forEach(state -> instances.put(state.name(), state.observed()));
        return instances;
    }
}
