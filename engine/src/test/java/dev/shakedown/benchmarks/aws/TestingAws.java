package dev.shakedown.benchmarks.aws;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import java.util.Optional;

/** What tests of AWS tasks need from the machine. */
public final class TestingAws {
    private TestingAws() {}

    public static void require(TestingCli cli) {
        HostMachine host = new HostMachine(cli.environment, cli.folder);
        Optional<String> obstacle = new AwsTools(host, new Sandbox(host, false)).obstacle();
        assumeTrue(obstacle.isEmpty(), obstacle.orElse(""));
    }
}
