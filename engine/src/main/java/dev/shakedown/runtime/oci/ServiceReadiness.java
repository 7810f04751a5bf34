package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.List;

/** Waits for a service that has been started. No model has acted yet, so one that never gets ready is the task's fault. */
final class ServiceReadiness {
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final String name;
    private final RunningContainer container;
    private final HealthCheck health;
    private boolean healthy;

    ServiceReadiness(String name, RunningContainer container, HealthCheck health) {
        this.name = name;
        this.container = container;
        this.health = health;
    }

    /** It tries more often than the check's interval, so that no trial waits longer than it must. */
    void awaitHealth() throws InterruptedException {
        long deadline = System.nanoTime() + health.patience().toNanos();
        for (int tries = 1; !healthy && !health.command().isEmpty(); tries++) {
            boolean last = tries >= health.retries() && System.nanoTime() - deadline > 0;
            ProgramOutput output = attempt(health.command(), health.timeout());
            healthy = output.succeeded();
            if (!healthy) {
                if (last) {
                    throw broken(("did not become healthy. " + output.text()).strip());
                }
                pause(tries);
            }
        }
    }

    void awaitCompletion(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        for (int tries = 1; container.state().running(); tries++) {
            if (System.nanoTime() - deadline > 0) {
                throw broken("did not end in " + Durations.format(limit));
            }
            pause(tries);
        }
        requireNoFailure();
    }

    void requireNoFailure() throws InterruptedException {
        RunningContainer.State state = container.state();
        if (!state.running() && state.exitCode() != 0) {
            throw ended(state);
        }
    }

    /** For a guest that starts with the task's own program, which may end at once. */
    void requireShell() throws InterruptedException {
        ProgramOutput output = attempt(HealthCheck.script(":"), DockerApi.PATIENCE);
        RunningContainer.State state = container.state();
        if (!state.running()) {
            throw ended(state);
        }
        if (!output.succeeded()) {
            throw broken("cannot run /bin/sh. " + output.text());
        }
    }

    private ProgramOutput attempt(List<String> line, Duration limit) throws InterruptedException {
        try {
            return ProgramOutput.of(container, line, limit);
        } catch (TrialFault fault) {
            // An engine that restarts a container says for a moment that it has ended.
            pause(2);
            RunningContainer.State state = container.state();
            if (!state.running()) {
                throw ended(state);
            }
            return new ProgramOutput(false, fault.failure().reason());
        }
    }

    private TrialFault ended(RunningContainer.State state) throws InterruptedException {
        return broken(state.outOfMemory() ? "ran out of memory" : "ended with exit code " + state.exitCode());
    }

    private TrialFault broken(String what) throws InterruptedException {
        return new TrialFault(
                FailureCause.BROKEN_FIXTURE, ("the service '" + name + "' " + what + "\n" + container.log()).strip());
    }

    private static void pause(int tries) throws InterruptedException {
        Thread.sleep(Math.min(LONGEST_PAUSE_MILLIS, 100L * tries));
    }
}
