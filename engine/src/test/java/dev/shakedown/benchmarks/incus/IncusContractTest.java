package dev.shakedown.benchmarks.incus;

import dev.shakedown.runtime.CheckerContract;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.incus.InstanceGuest;
import java.util.Map;
import org.junit.jupiter.api.Timeout;

/** The contract of every runtime, in real Incus containers. */
@Timeout(600)
class IncusContractTest extends CheckerContract {
    @Override
    protected Guest start() throws InterruptedException {
        IncusSession session = (IncusSession)
                TestingIncus.open(TestingIncus.trial(TestingIncus.local(), "setup: mkdir /work", Map.of()));
        return new InstanceGuest(session.lease(), session.guest().instance(), "/work");
    }
}
