package dev.shakedown.runtime;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The limits that hold for a command in any guest, and how one that passes them is stopped. */
final class CommandOverrun {
    static final int MOST_OUTPUT = 8 << 20;

    /** For the engine's own small steps in a guest, on a machine that may be busy. */
    static final Duration BRIEF = Duration.ofSeconds(30);

    private static final String KILL = JarResources.text(CommandOverrun.class, "kill-tree.sh");

    private CommandOverrun() {}

    static Failure ofTime(Duration limit) {
        return new Failure(FailureCause.TIMEOUT, "a command ran for more than " + Durations.format(limit));
    }

    static Failure ofOutput() {
        return new Failure(
                FailureCause.RESOURCE_LIMIT, "a command passed its cap of " + (MOST_OUTPUT >> 20) + " MiB of output");
    }

    /**
     * Kills a process with its descendants. If the guest has no room for one more process, its caps hold them instead.
     *
     * @param spared a line of {@code /proc/PID/stat}: children that are older than that process live on. May be empty.
     */
    static void kill(Guest guest, String process, String spared) throws InterruptedException {
        try (GuestProcess killer = guest.spawn(
                List.of("/bin/sh", "-c", KILL, "sh", process, spared),
                CommandContext.administrator(guest),
                ignored -> {},
                ignored -> {})) {
            killer.endInput();
            await(killer.exit(), BRIEF);
        }
    }

    /**
     * @return whether it completed in time
     * @throws TrialFault if that is how it failed
     */
    static boolean await(CompletableFuture<?> event, Duration limit) throws InterruptedException {
        try {
            event.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof TrialFault fault ? fault : new IllegalStateException(e.getCause());
        }
    }
}
