package dev.shakedown.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.testing.Eventually;
import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
@QuickTier
class ResourcePoolTest {
    private final ResourcePool pool = new ResourcePool("slots", 2);

    @Test
    void theMostSeniorWaiterGoesFirst() throws Exception {
        List<Integer> order = new CopyOnWriteArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
                ResourcePool.Permit all = pool.acquire(2, 0)) {
            for (int seniority : List.of(3, 1, 2)) {
                var unused = threads.submit(() -> {
                    try (ResourcePool.Permit permit = pool.acquire(2, seniority)) {
                        return order.add(seniority);
                    }
                });
            }
            Eventually.holds(() -> pool.load().waiting() == 3);
        }
        assertThat(order).containsExactly(1, 2, 3);
        assertThat(pool.load()).isEqualTo(new ResourcePool.Load("slots", 2, 0, 0));
    }

    @Test
    void aWaiterThatIsInterruptedMakesWayForTheNext() throws Exception {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
                ResourcePool.Permit one = pool.acquire(1, 0)) {
            var large = threads.submit(() -> pool.acquire(2, 1));
            Eventually.holds(() -> pool.load().waiting() == 1);
            var small = threads.submit(() -> pool.acquire(1, 2));
            Eventually.holds(() -> pool.load().waiting() == 2);
            large.cancel(true);
            small.get();
            assertThat(pool.load().used()).isEqualTo(2);
        }
    }

    @Test
    void moreThanThereIsSkipsTheTrial() {
        assertThatThrownBy(() -> pool.acquire(3, 0))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().status()).isEqualTo(TrialStatus.SKIPPED));
    }
}
