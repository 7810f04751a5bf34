package dev.shakedown.ui.web;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.util.Await;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Remembers answers that take a pass over a sweep's trials, so that their cost follows neither the number of clients nor,
 * once made, the number of trials. For a sweep at rest each is made once and stored. For a sweep in progress it is made again
 * when asked for, after a rest that grows with what it cost.
 */
final class ResultCache implements AutoCloseable {
    private static final long MOST_CHARACTERS = 16 << 20;
    private static final int OVERHEAD = 500;
    /** An answer that costs more than this is renewed behind the client's back. */
    private static final Duration QUICK = Duration.ofMillis(100);
    /** After so many rests an answer is too old to give. */
    private static final int STALE = 3;

    private final SweepStore store;
    private final String format;
    private final Map<Key, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Semaphore making = new Semaphore(3, true);
    private long characters;

    /** @param format changes whenever the form of an answer may have */
    ResultCache(SweepStore store, String format) {
        this.store = store;
        this.format = format;
    }

    /** @param rest how many times its own cost an answer is kept, and at least how long */
    record Kind(String name, int rest, Duration leastRest, Maker maker) {}

    @FunctionalInterface
    interface Maker {
        Object make(RequestedSweep subject) throws InterruptedException;
    }

    private record Key(int sweep, String kind) {}

    private record Made(String json, long endedAt, long cost) {}

    private static final class Slot {
        final String edition;

        @Nullable
        Made made;

        @Nullable
        Future<String> next;

        Slot(String edition) {
            this.edition = edition;
        }

        long size() {
            return OVERHEAD + (made == null ? 0L : made.json().length());
        }
    }

    /** As JSON text. */
    String get(RequestedSweep subject, Kind kind) throws InterruptedException {
        return Await.await(request(subject, kind));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private synchronized Future<String> request(RequestedSweep subject, Kind kind) {
        Key key = new Key(subject.sweep().number(), kind.name());
        Slot slot = slots.get(key);
        if (slot == null || !slot.edition.equals(subject.edition())) {
            characters += OVERHEAD - (slot == null ? 0 : slot.size());
            slot = new Slot(subject.edition());
            slots.put(key, slot);
        }
        Made made = slot.made;
        if (made == null) {
            return renew(key, slot, subject, kind);
        }
        long age = System.nanoTime() - made.endedAt();
        long rest = Math.max(kind.leastRest().toNanos(), kind.rest() * made.cost());
        if (subject.inProgress() && age > rest) {
            Future<String> next = renew(key, slot, subject, kind);
            if (made.cost() < QUICK.toNanos() || age > STALE * rest) {
                return next;
            }
        }
        return Future.succeededFuture(made.json());
    }

    /** On a thread of its own, so that a client that gives up does not waste the work. */
    private Future<String> renew(Key key, Slot slot, RequestedSweep subject, Kind kind) {
        if (slot.next != null) {
            return slot.next;
        }
        Promise<String> promise = Promise.promise();
        threads.execute(() -> {
            try {
                Made made = make(subject, kind);
                settle(key, slot, made);
                promise.complete(made.json());
            } catch (InterruptedException | RuntimeException | Error e) {
                settle(key, slot, null);
                promise.fail(
                        e instanceof InterruptedException ? HttpProblem.unavailable("the service is stopping") : e);
            }
        });
        slot.next = promise.future();
        return promise.future();
    }

    private Made make(RequestedSweep subject, Kind kind) throws InterruptedException {
        boolean lasting = !subject.liveness().held();
        String edition = format + " " + subject.edition();
        Optional<String> stored =
                lasting ? store.digests().find(subject.sweep(), kind.name(), edition) : Optional.empty();
        if (stored.isPresent()) {
            return new Made(stored.get(), System.nanoTime(), 0);
        }
        making.acquire();
        try {
            long start = System.nanoTime();
            String json = JsonText.compact(kind.maker().make(subject));
            if (lasting) {
                store.digests().keep(subject.sweep(), kind.name(), edition, json);
            }
            long end = System.nanoTime();
            return new Made(json, end, end - start);
        } finally {
            making.release();
        }
    }

    private synchronized void settle(Key key, Slot slot, @Nullable Made made) {
        slot.next = null;
        if (made == null || !slot.equals(slots.get(key))) {
            return;
        }
        characters -= slot.size();
        slot.made = made;
        characters += slot.size();
        for (Iterator<Slot> eldest = slots.values().iterator(); characters > MOST_CHARACTERS; eldest.remove()) {
            characters -= eldest.next().size();
        }
    }
}
