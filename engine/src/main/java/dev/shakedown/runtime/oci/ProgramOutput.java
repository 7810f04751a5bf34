package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.Durations;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one of the engine's own steps went in a container, which need not have a shell.
 *
 * @param text the start of what it printed
 */
record ProgramOutput(boolean succeeded, String text) {
    private static final int KEPT = 1000;

    static ProgramOutput of(RunningContainer container, List<String> line, Duration limit) throws InterruptedException {
        return until(null, container, line, limit);
    }

    /** @param ready once the program has printed this, it has succeeded and is left running */
    static ProgramOutput until(@Nullable String ready, RunningContainer container, List<String> line, Duration limit)
            throws InterruptedException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        CompletableFuture<Integer> seen = new CompletableFuture<>();
        Consumer<byte[]> keep = data -> {
            printed.write(data, 0, Math.min(data.length, KEPT - printed.size()));
            if (ready != null && !seen.isDone() && printed.toString(UTF_8).contains(ready)) {
                seen.complete(0);
            }
        };
        GuestProcess process = container.spawn(line, CommandContext.DEFAULT, keep, keep);
        process.endInput();
        try {
            int code = process.exit().applyToEither(seen, first -> first).get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return new ProgramOutput(code == 0, printed.toString(UTF_8).strip());
        } catch (TimeoutException e) {
            return new ProgramOutput(false, "no end in " + Durations.format(limit));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof TrialFault fault ? fault : new IllegalStateException(e.getCause());
        } finally {
            if (!seen.isDone()) {
                process.close();
            }
        }
    }
}
