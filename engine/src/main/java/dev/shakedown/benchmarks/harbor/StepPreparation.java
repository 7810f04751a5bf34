package dev.shakedown.benchmarks.harbor;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Readies a container for the contestant. What fails here is a {@link TrialFault} that blames the task. */
record StepPreparation(Guest guest, CommandContext context) {
    private static final Duration SETUP_LIMIT = Duration.ofHours(1);

    void prepare(HarborTask.Container container) throws InterruptedException {
        if (container.hasPlainFiles()) {
            lay(container.files());
        }
        awaitHealth(container.health(), "environment.healthcheck");
    }

    void prepare(HarborTask.Step step) throws InterruptedException {
        lay(step.workFiles());
        if (step.workFiles().get("setup.sh").isPresent()) {
            Optional<String> failure = attempt(guest, "bash ./setup.sh", context, SETUP_LIMIT);
            if (failure.isPresent()) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE, "setup.sh of step '" + step.name() + "' failed: " + failure.get());
            }
        }
        awaitHealth(step.health(), "the health check of step '" + step.name() + "'");
    }

    /** @return how the script failed, if it did */
    static Optional<String> attempt(Guest guest, String script, CommandContext context, Duration limit)
            throws InterruptedException {
        try {
            MachineSession.Output output = guest.runScript(script, context, new byte[0], limit);
            String printed = Texts.abridge((output.stdout() + output.stderr()).strip(), 400);
            return output.exitCode() == 0
                    ? Optional.empty()
                    : Optional.of("exit code " + output.exitCode() + (printed.isEmpty() ? "" : ", " + printed));
        } catch (TrialFault fault) {
            if (fault.output() == null) {
                throw fault;
            }
            return Optional.of(fault.failure().reason());
        }
    }

    private void lay(FileTree files) throws InterruptedException {
        if (!files.isEmpty()) {
            guest.copyIn(guest.workFolder(), files);
        }
    }

    /** The first try is at once, and a failure within the start period does not count. */
    private void awaitHealth(HarborTask.@Nullable Probe probe, String name) throws InterruptedException {
        long start = System.nanoTime();
        for (int failures = 0; probe != null; ) {
            boolean starting = System.nanoTime() - start < probe.startPeriod().toNanos();
            Optional<String> failure = attempt(guest, probe.command(), context, probe.timeout());
            if (failure.isEmpty()) {
                return;
            }
            if (!starting && ++failures >= probe.retries()) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        name + " failed " + Texts.count(failures, "time") + ": " + failure.get());
            }
            Thread.sleep(starting ? probe.startInterval() : probe.interval());
        }
    }
}
