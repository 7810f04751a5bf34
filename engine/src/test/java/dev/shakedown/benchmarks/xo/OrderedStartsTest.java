package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.testing.Eventually;
import dev.shakedown.testing.QuickTier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

@QuickTier
class OrderedStartsTest {
    @Test
    void theLastByNameFindNoRoomWhicheverAskedFirst() throws Exception {
        XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
        AtomicLong clock = new AtomicLong();
        XoCalls provider = new XoCalls(new OrderedStarts(simulator, clock::get));
        List<Thread> starts = new ArrayList<>();
        for (String name : List.of("g", "f", "e", "d", "c", "b", "a")) {
            Thread start = Thread.startVirtualThread(new FutureTask<>(() -> provider.boot(name, 4)));
            Eventually.holds(() -> start.getState() == Thread.State.TIMED_WAITING);
            starts.add(start);
        }

        clock.set(TimeUnit.SECONDS.toNanos(1));
        for (Thread start : starts) {
            start.join();
        }

        assertThat(simulator.objects("VM"))
                .filteredOn(RpcJson::isResident)
                .extracting(RpcJson::name)
                .containsExactlyInAnyOrder("a", "b", "c", "d", "e");
    }
}
