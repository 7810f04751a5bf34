package dev.shakedown.runtime.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** A task's services, from their start. They end with the checker. */
public final class RunningServices {
    private static final Duration READY_LIMIT = Duration.ofMinutes(1);
    private static final int LONGEST_OUTPUT = 600;
    private static final String SHELL =
            "shell=$(command -v bash) || shell=sh; exec \"$shell\" -c \"$1\" \"${shell##*/}\"";

    private final List<Running> running = new ArrayList<>();

    private record Running(String name, GuestProcess process, AtomicReference<String> lastOutput) {}

    private RunningServices() {}

    /**
     * Starts them in order, each once the one before is ready.
     *
     * @throws TrialFault blaming the task if one fails or is never ready
     */
    public static RunningServices start(Checker checker, List<TaskService> services, Map<String, Object> variables)
            throws InterruptedException {
        RunningServices all = new RunningServices();
        String exports = ScriptVariables.exports(variables);
        for (TaskService service : services) {
            all.running.add(spawn(checker, service.name(), exports + Placeholders.fill(service.script(), variables)));
            if (!service.ready().isBlank()) {
                all.awaitReady(checker, service.name(), exports + Placeholders.fill(service.ready(), variables));
            }
        }
        return all;
    }

    /** @throws TrialFault blaming the task if one has ended with a code other than 0, since its record is then not whole */
    public void requireNoneFailed() {
        for (Running service : running) {
            int exitCode = exitCode(service.process());
            if (exitCode > 0) {
                throw new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        "the service '" + service.name() + "' exited with " + exitCode + ": "
                                + String.valueOf(service.lastOutput().get()).strip());
            }
        }
    }

    private static Running spawn(Checker checker, String name, String script) throws InterruptedException {
        AtomicReference<String> output = new AtomicReference<>("");
        GuestProcess process = checker.spawnService(
                List.of("/bin/sh", "-c", SHELL, "sh", script),
                data -> output.accumulateAndGet(
                        new String(data, UTF_8),
                        (kept, more) ->
                                (kept + more).substring(Math.max(0, kept.length() + more.length() - LONGEST_OUTPUT))));
        process.endInput();
        return new Running(name, process, output);
    }

    private void awaitReady(Checker checker, String name, String script) throws InterruptedException {
        long deadline = System.nanoTime() + READY_LIMIT.toNanos();
        Running probe = spawn(checker, name, "until (" + script + "\n); do sleep 0.1; done");
        try (GuestProcess process = probe.process()) {
            while (!process.exit().isDone() && System.nanoTime() - deadline < 0) {
                requireNoneFailed();
                Thread.sleep(20);
            }
            if (exitCode(process) != 0) {
                throw new TrialFault(
                        process.exit().isCompletedExceptionally()
                                ? FailureCause.ENVIRONMENT_LOST
                                : FailureCause.BROKEN_FIXTURE,
                        ("the service '" + name + "' did not get ready within " + Durations.format(READY_LIMIT) + ". "
                                        + probe.lastOutput().get())
                                .strip());
            }
        }
    }

    /** -1 while it runs, and if its guest was lost. */
    private static int exitCode(GuestProcess process) {
        return process.exit().isCompletedExceptionally() ? -1 : process.exit().getNow(-1);
    }
}
