package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.limit.CallPermit;
import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.model.limit.TokenBucket;
import dev.shakedown.engine.store.SharedAllocations;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Declared limits that hold over all workers together. Where there is too little for all, workers take turns. What a
 * worker held is free again when its lease expires.
 */
final class SharedQuota implements SharedLimit, AutoCloseable {
    /** A worker that waits looks many times a second. One that has not for this many seconds loses its turn. */
    private static final double TURN_EXPIRY_SECONDS = 1;

    private final DeclaredLimits limits;
    private final AtomicInteger inFlight = new AtomicInteger();

    /** Tokens that calls used beyond their estimates, and that are not stored yet. */
    private final AtomicLong correction = new AtomicLong();

    private final Turns turns = new Turns();
    private final AllocationRounds rounds;

    /** Times are in seconds, by the database's clock. */
    record Allocation(int inFlight, @Nullable Double waitingSince, double seenAt) {}

    record Levels(TokenBucket.@Nullable Level requests, TokenBucket.@Nullable Level tokens) {}

    SharedQuota(SharedAllocations allocations, DeclaredLimits limits) {
        this.limits = limits;
        rounds = new AllocationRounds(allocations, turns);
    }

    @Override
    public CallPermit acquire(long estimatedTokens) throws InterruptedException {
        return rounds.await(() -> turns.tryGrant(estimatedTokens), CallPermit::released);
    }

    int waiting() {
        return rounds.waiting();
    }

    @Override
    public void close() throws InterruptedException {
        rounds.close();
    }

    private final class Turns implements AllocationRounds.Rules {
        private double now;
        private int elsewhere;
        private boolean blocked;
        private boolean served;
        private long corrected;
        private Levels stored = new Levels(null, null);
        private @Nullable Double waitingSince;
        private @Nullable TokenBucket requests;
        private @Nullable TokenBucket tokens;

        @Override
        public void begin(SharedAllocations.Snapshot snapshot) {
            now = snapshot.now();
            List<Allocation> others = snapshot.others().stream()
                    .filter(SharedAllocations.Allocation::present)
                    .map(allocation -> Json.MAPPER.readValue(allocation.state(), Allocation.class))
                    .toList();
            elsewhere = others.stream().mapToInt(Allocation::inFlight).sum();
            blocked = others.stream().anyMatch(this::comesFirst);
            served = false;
            stored = Json.MAPPER.readValue(requireNonNullElse(snapshot.sharedState(), "{}"), Levels.class);
            requests = bucket(limits.requestsPerMinute(), stored.requests());
            tokens = bucket(limits.tokensPerMinute(), stored.tokens());
            corrected = correction.get();
            take(tokens, corrected);
        }

        Optional<CallPermit> tryGrant(long estimate) {
            Integer most = limits.maxConcurrency();
            blocked = blocked
                    || (most != null && elsewhere + inFlight.get() >= most)
                    || (requests != null && requests.opensAt(1) > now)
                    || (tokens != null && tokens.opensAt(estimate) > now);
            if (blocked) {
                return Optional.empty();
            }
            take(requests, 1);
            take(tokens, estimate);
            served = true;
            inFlight.incrementAndGet();
            return Optional.of(new Granted(estimate));
        }

        @Override
        public SharedAllocations.Update end(boolean waiting) {
            if (!waiting) {
                waitingSince = null;
            } else if (served || waitingSince == null) {
                waitingSince = now;
            }
            // Another sweep or worker may declare an allowance that this one does not.
            Levels levels = new Levels(
                    requests == null ? stored.requests() : requests.level(),
                    tokens == null ? stored.tokens() : tokens.level());
            return new SharedAllocations.Update(
                    Json.write(new Allocation(inFlight.get(), waitingSince, now)),
                    limits.isPaced() ? Json.write(levels) : null);
        }

        @Override
        public void committed() {
            correction.addAndGet(-corrected);
        }

        private boolean comesFirst(Allocation other) {
            Double since = other.waitingSince();
            return since != null
                    && now - other.seenAt() < TURN_EXPIRY_SECONDS
                    && since < requireNonNullElse(waitingSince, now);
        }

        private void take(@Nullable TokenBucket bucket, long amount) {
            if (bucket != null) {
                bucket.take(now, amount);
            }
        }

        private static @Nullable TokenBucket bucket(@Nullable Integer perMinute, TokenBucket.@Nullable Level level) {
            return perMinute == null ? null : TokenBucket.at(perMinute, level);
        }
    }

    private final class Granted implements CallPermit {
        private final long estimate;
        private final AtomicBoolean ended = new AtomicBoolean();

        Granted(long estimate) {
            this.estimate = estimate;
        }

        @Override
        public void succeeded(long actualTokens) {
            end(actualTokens);
        }

        @Override
        public void throttled(@Nullable Duration retryAfter) {
            end(0);
        }

        @Override
        public void released() {
            end(estimate);
        }

        private void end(long tokens) {
            if (ended.compareAndSet(false, true)) {
                correction.addAndGet(tokens - estimate);
                inFlight.decrementAndGet();
                rounds.changed();
            }
        }
    }
}
