package dev.shakedown.benchmarks.incident;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.ui.cli.TestingCli;

/** Lets a command run estates, and skips the test where it cannot. */
public final class TestingEstates {
    private TestingEstates() {}

    public static void require(TestingCli cli) throws InterruptedException {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        assumeTrue(
                TestingContainers.host().hasImage("localhost/shakedown-oncall:1"),
                "the image of the suite oncall is missing; scripts/setup --oncall makes it");
    }
}
