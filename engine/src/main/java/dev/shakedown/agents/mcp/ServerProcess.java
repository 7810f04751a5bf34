package dev.shakedown.agents.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.GuestProcess;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An MCP server's program in a guest, with the last of what it printed. */
final class ServerProcess implements AutoCloseable {
    private static final int LONGEST_OUTPUT = 20_000;
    private static final int LONGEST_QUOTE = 600;

    private final AtomicReference<String> output = new AtomicReference<>("");
    private final GuestProcess process;

    /** @param stdout null if that is only a log, as standard error is */
    ServerProcess(Guest guest, List<String> command, CommandContext context, @Nullable Consumer<byte[]> stdout)
            throws InterruptedException {
        Consumer<byte[]> keep = data -> note(new String(data, UTF_8));
        process = guest.spawn(command, context, requireNonNullElse(stdout, keep), keep);
    }

    void write(String text) {
        process.write(text.getBytes(UTF_8));
    }

    void note(String printed) {
        output.accumulateAndGet(
                printed,
                (kept, more) -> (kept + more).substring(Math.max(0, kept.length() + more.length() - LONGEST_OUTPUT)));
    }

    String output() {
        return String.valueOf(output.get());
    }

    /** Completes with the rest of a sentence about the server, or fails as {@link GuestProcess#exit} does. */
    CompletableFuture<String> ended() {
        return process.exit().thenApply(code -> "exited with " + code + lastWords());
    }

    /** Empty, or a colon and the end of its output. */
    String lastWords() {
        String text = output().strip();
        return text.isEmpty() ? "" : ": " + text.substring(Math.max(0, text.length() - LONGEST_QUOTE));
    }

    @Override
    public void close() {
        process.endInput();
        process.close();
    }
}
