package dev.shakedown.benchmarks.dataops;

import dev.shakedown.runtime.session.GuestInventory;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A session whose checks read the fixture's data folder directly, and run there in the plain sandbox. */
public interface FixtureSession extends MachineSession {
    DataOpsFixture fixture();

    @Override
    default Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return fixture().run(script, input, timeLimit);
    }

    /** The plain sandbox has the folder under another path than the contestant knows it by. */
    @Override
    default Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        return new Inventory(GuestInventory.ofWorkFolder(this, secrets).items(), DataOpsOptions.DATA);
    }

    @Override
    default boolean hasFixedPrograms() {
        return true;
    }

    @Override
    default Optional<byte[]> read(String path) {
        return fixture().data().read(path);
    }
}
