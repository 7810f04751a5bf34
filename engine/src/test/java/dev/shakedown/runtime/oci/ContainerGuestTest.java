package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.CheckerContract;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FileTree;
import org.junit.jupiter.api.BeforeAll;

class ContainerGuestTest extends CheckerContract {
    private static ContainerRuntime runtime;

    @BeforeAll
    static void findPodman() throws Exception {
        runtime = TestingContainers.host().runtime(ContainerRequest.of(TestingContainers.BASE_IMAGE, FileTree.EMPTY));
    }

    @Override
    protected Guest start() throws InterruptedException {
        return runtime.start(TestingContainers.newTrial());
    }
}
