package dev.shakedown.ui.cli;

import dev.shakedown.engine.sweep.SweepRun;
import java.time.Duration;
import java.util.function.Supplier;

/** Shows progress until it is closed: a live bar on a terminal, and plain lines otherwise. */
final class ProgressView implements AutoCloseable {
    private static final Duration FRAME = Duration.ofMillis(150);
    private static final Duration PLAIN_INTERVAL = Duration.ofSeconds(5);

    private final StandardError messages;
    private final boolean live;
    private final Supplier<ProgressLine> line;
    private final Thread thread;

    ProgressView(Terminal terminal, SweepRun run) {
        long start = System.nanoTime();
        int columns = terminal.host()
                .variable("COLUMNS")
                .filter(text -> text.matches("\\d{1,4}"))
                .map(Integer::valueOf)
                .orElse(80);
        messages = terminal.messages();
        live = terminal.invocation().terminal()
                && !terminal.host().variable("TERM").orElse("").equals("dumb");
        line = () -> ProgressLine.of(
                run.pending(),
                run.progress(),
                Duration.ofNanos(System.nanoTime() - start),
                run.waitingFor().map(what -> "waiting for " + what).orElse(""));
        thread = Thread.ofPlatform().name("progress").daemon().start(() -> show(columns));
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join();
        if (live) {
            messages.status("");
        }
        messages.say(line.get().text());
    }

    private void show(int columns) {
        try {
            while (true) {
                Thread.sleep(live ? FRAME : PLAIN_INTERVAL);
                if (live) {
                    messages.status(line.get().withBar(columns));
                } else {
                    messages.say(line.get().text());
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
