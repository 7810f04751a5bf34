package dev.shakedown.benchmarks.kubernetes;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.util.Optional;

/** Skips a test where a cluster with a node cannot run. */
public final class TestingClusters {
    private TestingClusters() {}

    public static void require(TestingCli cli) {
        HostMachine machine = new HostMachine(cli.environment, cli.folder);
        Optional<String> obstacle = new ClusterHost(
                        machine, new Sandbox(machine, false), InputNode.of("", null, new InputProblems()))
                .obstacle(true);
        assumeTrue(obstacle.isEmpty(), () -> obstacle.orElseThrow());
    }
}
