package dev.shakedown.agents.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

@QuickTier
class WorkingClockTest {
    private final AtomicLong now = new AtomicLong();
    private final WorkingClock clock = new WorkingClock(now::get);

    @Test
    void aCallCountsOnlyTheTimeOfItsReply() {
        now.set(10);
        clock.callOpened();
        now.set(1_000);
        assertThat(clock.worked()).hasNanos(10);
        clock.callEnded(Duration.ofNanos(30));
        now.set(1_005);
        assertThat(clock.worked()).hasNanos(45);
    }

    @Test
    void repliesThatOverlapCountNoMoreThanTheTimeThatPassed() {
        clock.callOpened();
        clock.callOpened();
        now.set(100);
        clock.callEnded(Duration.ofNanos(100));
        clock.callEnded(Duration.ofNanos(100));
        assertThat(clock.worked()).hasNanos(100);
    }
}
