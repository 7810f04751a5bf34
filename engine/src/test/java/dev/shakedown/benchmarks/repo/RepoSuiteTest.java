package dev.shakedown.benchmarks.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Proves the shipped suite with the real validators. */
@Timeout(1_800)
class RepoSuiteTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    @Test
    void theAzureAndWorkflowTasksAreValid() {
        String proof = cli.run("validate repo --tasks azure/* workflow/* --verbose")
                .expect(0)
                .out();
        assumeTrue(
                Boolean.getBoolean("shakedown.tests.all") || proof.contains(" 0 skipped"),
                "a validator is missing; scripts/setup --tests installs them");
        assertThat(proof).contains("12 valid, 0 invalid, 0 skipped");
        assertThat(proof.lines().filter(line -> line.contains("wrong solution")))
                .as("one that does not apply would prove nothing")
                .hasSizeGreaterThan(3 * 12)
                .allMatch(line -> line.matches(".*wrong_result\\): (check '|the commit does not (validate|plan)).*"));
    }

    @Test
    void theContainerTasksAreValidOnImitationsOfTheirImages() throws IOException, InterruptedException {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        Process build = new ProcessBuilder(
                        TestingCli.CHECKOUT.resolve("scripts/stand-ins/build").toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(build.getInputStream().readAllBytes(), UTF_8).strip();
        assumeFalse(printed.contains("BusyBox is not installed"), "BusyBox is not installed");
        assertThat(build.waitFor()).as(printed).isZero();
        cli.environment.put("SHAKEDOWN_IMAGE_MIRROR", printed.substring(printed.lastIndexOf('\n') + 1));

        String proof = cli.run("validate repo --tasks dockerfile/* compose/*").out();

        assumeFalse(proof.contains("is not installed"), "a validator is missing; scripts/setup --tests installs them");
        assertThat(proof).contains("7 valid, 0 invalid, 0 skipped");
    }

    @Test
    void aContainerTaskIsSkippedWithoutAnEngine() {
        assertThat(cli.run("validate repo --tasks dockerfile/non-root")
                        .expect(3)
                        .out())
                .contains("1 skipped")
                .containsAnyOf("the container engine", "is not installed");
    }

    @Test
    void aTaskIsSkippedWithTheWayToGetItsValidator() {
        cli.environment.put("SHAKEDOWN_TOOLS", cli.folder.resolve("no-tools").toString());
        assertThat(cli.run("validate repo --tasks dockerfile/non-root")
                        .expect(3)
                        .out())
                .contains("1 skipped", "dockerfile-utils is not installed", "scripts/setup --validators");
        cli.environment.put("SHAKEDOWN_TERRAFORM", "not-installed");
        assertThat(cli.run("validate repo --tasks azure/vpn").expect(3).out()).contains("1 skipped", "not-installed");
    }
}
