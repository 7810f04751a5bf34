package dev.shakedown.ui.cli;

import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.input.Durations;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the person of a try types. A wait for it can be interrupted, and abandons the trial once they have been idle too long. */
final class Keyboard implements AutoCloseable {
    private static final int END = -1;
    private static final Duration MOMENT = Duration.ofMillis(50);

    private final BlockingQueue<Integer> typed = new ArrayBlockingQueue<>(4096);
    private final Duration idleLimit;
    private final Thread reader;
    private long activeAt = System.nanoTime();

    Keyboard(Reader keys, Duration idleLimit) {
        this.idleLimit = idleLimit;
        reader = Thread.ofPlatform().daemon().name("keyboard").start(() -> {
            try {
                // On a terminal, more can follow an end of input.
                while (true) {
                    typed.put(keys.read());
                }
            } catch (IOException | InterruptedException over) {
                // Nobody types, or nobody listens.
            }
        });
    }

    /** Empty at the end of input, as after Ctrl-D. */
    Optional<String> line() throws InterruptedException {
        resetIdleTime();
        StringBuilder line = new StringBuilder();
        for (int key = next(); key != '\n'; key = next()) {
            if (key == END) {
                return Optional.of(line.toString()).filter(text -> !text.isEmpty());
            }
            line.append((char) key);
        }
        return Optional.of(line.toString());
    }

    /** The keys that come within a moment, which may be none. */
    String keys() throws InterruptedException {
        StringBuilder keys = new StringBuilder();
        for (Integer key = poll(); key != null && key != END; ) {
            keys.append((char) key.intValue());
            key = Character.isHighSurrogate((char) key.intValue()) ? poll() : typed.poll();
        }
        return keys.toString();
    }

    void resetIdleTime() {
        activeAt = System.nanoTime();
    }

    @Override
    public void close() {
        reader.interrupt();
    }

    private int next() throws InterruptedException {
        Integer key = poll();
        while (key == null) {
            key = poll();
        }
        return key;
    }

    private @Nullable Integer poll() throws InterruptedException {
        Integer key = typed.poll(MOMENT.toMillis(), TimeUnit.MILLISECONDS);
        if (key != null) {
            resetIdleTime();
        } else if (System.nanoTime() - activeAt > idleLimit.toNanos()) {
            throw new TrialAbandoned(
                    TrialAbandoned.Reason.PERSON_LEFT, "nothing was typed for " + Durations.format(idleLimit));
        }
        return key;
    }
}
