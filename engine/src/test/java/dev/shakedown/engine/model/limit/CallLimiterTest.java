package dev.shakedown.engine.model.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
@QuickTier
class CallLimiterTest {
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final CallLimiter single = new CallLimiter(new DeclaredLimits(1, null, null), null);

    @AfterEach
    void endThreads() {
        threads.shutdownNow();
        threads.close();
    }

    @Test
    void seniorCallsGoFirst() throws Exception {
        CallPermit held = single.acquire(1, 0);
        List<Long> order = new CopyOnWriteArrayList<>();
        for (long seniority : new long[] {5, 2, 9, 1}) {
            threads.execute(() -> call(single, seniority, () -> order.add(seniority)));
        }
        awaitWaiting(single, 4);
        assertThat(single.state()).isEqualTo(new CallLimiter.State(1, null, 1, 4, AdmissionDelay.CONCURRENCY));

        held.released();
        threads.close();

        assertThat(order).containsExactly(1L, 2L, 5L, 9L);
    }

    @Test
    void onlyTheFirstEndingCounts() throws Exception {
        CallPermit first = single.acquire(1, 0);
        first.succeeded(1);
        single.acquire(1, 1);

        first.released();
        first.throttled(Duration.ofDays(1));

        assertThat(single.state()).isEqualTo(new CallLimiter.State(1, null, 1, 0, AdmissionDelay.NOTHING));
    }

    @Test
    void stopFailsWaitingAndLaterCalls() throws Exception {
        single.acquire(1, 0);
        var waiting = threads.submit(() -> single.acquire(1, 1));
        awaitWaiting(single, 1);

        single.stop(new Failure(FailureCause.MISCONFIGURED, "The key was refused."));
        single.stop(new Failure(FailureCause.OUT_OF_QUOTA, "No credit is left."));

        assertThatThrownBy(waiting::get).cause().isInstanceOf(TrialFault.class).hasMessage("The key was refused.");
        assertThatThrownBy(() -> single.acquire(1, 2))
                .isInstanceOf(TrialFault.class)
                .hasMessage("The key was refused.");
    }

    @Test
    void anInterruptedWaiterPassesItsTurnOn() throws Exception {
        CallLimiter limiter = new CallLimiter(new DeclaredLimits(10, null, 60), null);
        CallPermit large = limiter.acquire(1_000_000, 0);
        var first = threads.submit(() -> limiter.acquire(1, 1));
        var second = threads.submit(() -> limiter.acquire(1, 2));
        awaitWaiting(limiter, 2);
        assertThat(limiter.state().hold()).isEqualTo(AdmissionDelay.TOKENS_PER_MINUTE);

        first.cancel(true);
        awaitWaiting(limiter, 1);
        large.succeeded(1);

        second.get().released();
        assertThat(limiter.state().inFlight()).isZero();
    }

    @Test
    void usefulConcurrencyIsBoundedOnlyWhileTheQueueIsLong() throws Exception {
        CallPermit held = single.acquire(1, 0);
        assertThat(single.usefulConcurrency()).isEqualTo(Integer.MAX_VALUE);
        for (int i = 0; i < 200; i++) {
            threads.execute(() -> call(single, 1, () -> {}));
        }
        awaitWaiting(single, 200);
        assertThat(single.usefulConcurrency()).isBetween(2, 200);

        held.released();
        threads.close();

        assertThat(single.usefulConcurrency()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void thousandsOfThreadsAllGetThroughWithinTheCeiling() {
        CallLimiter limiter = new CallLimiter(new DeclaredLimits(7, 600_000, null), null);
        AtomicInteger inFlight = new AtomicInteger();
        AtomicInteger peak = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        for (int i = 0; i < 20_000; i++) {
            long seniority = i;
            threads.execute(() -> call(limiter, seniority, () -> {
                peak.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
                LockSupport.parkNanos(1000);
                inFlight.decrementAndGet();
                done.incrementAndGet();
            }));
        }
        threads.close();

        assertThat(done).hasValue(20_000);
        assertThat(peak).hasValueLessThanOrEqualTo(7);
    }

    private static void call(CallLimiter limiter, long seniority, Runnable work) {
        try {
            CallPermit permit = limiter.acquire(1, seniority);
            work.run();
            permit.succeeded(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void awaitWaiting(CallLimiter limiter, int count) throws InterruptedException {
        while (limiter.state().waiting() != count) {
            Thread.sleep(1);
        }
    }
}
