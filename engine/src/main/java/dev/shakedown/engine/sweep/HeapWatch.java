package dev.shakedown.engine.sweep;

import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.HeapUsage;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Admits a sweep's trials by the heap that is left, and notices if it runs out all the same. A reply takes its memory
 * long after its trial was admitted, so each trial is counted at what its model's recent trials came to. Thread-safe.
 */
public final class HeapWatch implements AutoCloseable {
    static final SweepWait FOR_MEMORY =
            new SweepWait(SweepWait.Kind.POOL, "heap", "the trials under way need all of the memory", 0);

    private static final Logger LOG = LoggerFactory.getLogger(HeapWatch.class);

    /** The process's sweeps share its heap. */
    private static final Set<HeapWatch> OPEN = ConcurrentHashMap.newKeySet();

    /** The share of the heap that may be promised to trials, and above which none starts. */
    private static final double SHARE = 0.7;

    /** The bytes that the engine takes with no trial under way, which can be promised to none. */
    private static final long ENGINE_BYTES = 32 << 20;

    /** The bytes that a trial is counted at before its model has replied. */
    private static final long FIRST_GUESS = 4 << 20;

    /** A text is held as it arrived, decoded, and encoded for the ledger and the transcript. */
    private static final int BYTES_PER_CHARACTER = 6;

    /** Each reply moves the expectation by one part in so many. */
    private static final int SMOOTHING = 8;

    private static final Duration TIME_TO_STOP = Duration.ofMinutes(1);

    private final int exhaustionsBefore = HeapUsage.exhaustions();
    private final BooleanSupplier active;
    private final long[] expected;
    private final int[] running;
    private final Map<TrialKey, Long> characters = new HashMap<>();
    private final AtomicLong promised = new AtomicLong();
    private volatile boolean full;
    private volatile @Nullable Long shortSince;

    /** @param active whether the sweep sends calls now. One that does not is promised nothing beyond what it holds. */
    HeapWatch(int models, BooleanSupplier active) {
        this.active = active;
        expected = new long[models];
        running = new int[models];
        Arrays.fill(expected, FIRST_GUESS);
        HeapUsage.keepReserve();
        OPEN.add(this);
    }

    /** Whether a sweep has failed to stop after memory ran out, as when that broke a library's own state. */
    public static boolean anyIsStuck() {
        for (HeapWatch watch : OPEN) {
            Long since = watch.shortSince;
            if (since != null && System.nanoTime() - since > TIME_TO_STOP.toNanos()) {
                return true;
            }
        }
        return false;
    }

    /** Counts a trial in, until {@link #release}, if there is room. Each model may always have one. */
    synchronized boolean tryAdmit(int model) {
        full = running[model] > 0
                && (ENGINE_BYTES + promisedByAll() + expected[model] > SHARE * HeapUsage.size()
                        || HeapUsage.isFullerThan(SHARE));
        if (!full) {
            running[model]++;
            promised.addAndGet(expected[model]);
        }
        return !full;
    }

    synchronized void release(int model) {
        running[model]--;
        promised.addAndGet(-expected[model]);
        full = false;
    }

    /** Whether the last trial that asked was kept waiting. */
    boolean isFull() {
        return full;
    }

    /** If it gives a reason, the sweep must stop at once, and drop its calls. */
    synchronized Optional<String> shortage() {
        if (!ranOut()) {
            return Optional.empty();
        }
        String reason = "out of memory, with a heap of " + (HeapUsage.size() >> 20) + " MiB";
        if (shortSince == null) {
            shortSince = System.nanoTime();
            LOG.warn(
                    "stopping: {}; resume with a lower --concurrency, or with more, as in SHAKEDOWN_JAVA_OPTS=-Xmx4g",
                    reason);
        }
        return Optional.of(reason);
    }

    /** Learns from events and passes them on, but abandons a trial that may have failed for lack of memory. */
    TrialEvent.Listener before(TrialEvent.Listener next) {
        return event -> {
            learn(event);
            boolean inDoubt = event instanceof TrialEvent.Finished finished
                    && finished.result().outcome().status() != TrialStatus.PASSED
                    && ranOut();
            next.on(inDoubt ? new TrialEvent.Abandoned(event.key()) : event);
        };
    }

    @Override
    public void close() {
        OPEN.remove(this);
    }

    private boolean ranOut() {
        return HeapUsage.exhaustions() != exhaustionsBefore;
    }

    private synchronized void learn(TrialEvent event) {
        if (event instanceof TrialEvent.MessageAdded added) {
            long size = characters.merge(event.key(), length(added.entry().message()), Long::sum);
            if (added.entry().reply() != null) {
                expect(event.key().model(), size);
            }
        } else if (event instanceof TrialEvent.Finished || event instanceof TrialEvent.Abandoned) {
            characters.remove(event.key());
        }
    }

    private void expect(int model, long size) {
        long step = (BYTES_PER_CHARACTER * size - expected[model]) / SMOOTHING;
        expected[model] += step;
        promised.addAndGet(step * running[model]);
    }

    private static long promisedByAll() {
        return OPEN.stream()
                .filter(watch -> watch.active.getAsBoolean())
                .mapToLong(watch -> watch.promised.get())
                .sum();
    }

    private static long length(Message message) {
        return message.parts().stream()
                .mapToLong(part -> switch (part) {
                    case MessagePart.Text text -> text.text().length();
                    case MessagePart.Image image -> image.base64().length();
                    case MessagePart.ToolCall call -> call.arguments().length();
                    case MessagePart.ToolResult result -> result.text().length();
                    case MessagePart.Reasoning thought ->
                        (long) thought.text().length() + thought.opaque().length();
                })
                .sum();
    }
}
