package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.aws.TestingAws;
import dev.shakedown.benchmarks.incident.TestingEstates;
import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.benchmarks.kubernetes.TestingClusters;
import dev.shakedown.benchmarks.xo.XoTrials;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Proves every suite that ships: the quick ones whole, and of the others what a {@link ProofSample} chooses. */
@Timeout(1_200)
class ShippedSuitesTest {
    private final ProofSample sample = new ProofSample(TestingCli.CHECKOUT);
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    /** Suites that are proven by tests of their own, in which a skipped task is no proof. */
    private static final Set<String> PROVEN_APART =
            Set.of("aws", "incus", "kubernetes", "oncall", "repo", "terraform", "xo");

    @Test
    void everyOtherSuiteIsValid() throws IOException {
        List<String> listed = cli.run("list suites")
                .expect(0)
                .out()
                .lines()
                .skip(1)
                .map(line -> line.split(" ", -1)[0])
                .toList();
        assertThat(listed).containsAll(PROVEN_APART);
        for (String suite : listed) {
            if (!PROVEN_APART.contains(suite)) {
                assertThat(cli.run("validate " + suite).expect(0).out()).contains(" 0 invalid");
            }
        }
    }

    @Test
    @Timeout(3_600)
    void theIncusSuiteIsValidOnRealContainers() throws IOException {
        if (Boolean.getBoolean("shakedown.tests.all")) {
            assertThat(TestingIncus.daemon())
                    .as("the daemon that scripts/test --all starts")
                    .isPresent();
        }
        cli.environment.put(
                "INCUS_DIR",
                System.getenv()
                        .getOrDefault(
                                "SHAKEDOWN_TEST_INCUS_SUITE_DIR",
                                TestingIncus.require().toString()));
        String tasks = String.join(",", sample.tasks("incus", 4));
        assertThat(cli.run("validate incus --tasks " + tasks).expect(0).out()).contains(" 0 invalid, 0 skipped (image");
    }

    @Test
    @Timeout(3_600)
    void faultsAreValidAndTheReferencePassesAtTheTopLevel() throws InterruptedException, IOException {
        TestingEstates.require(cli);
        String faults = String.join(",", sample.faults("oncall", 2));
        assertThat(cli.run("validate oncall --faults " + faults).expect(0).out())
                .contains(" 0 invalid, 0 skipped");

        cli.run("run oncall --level 6 --incidents 1 --models oracle --seed " + sample.seed());
        assertThat(cli.trials())
                .hasSize(1)
                .allSatisfy(trial -> assertThat(trial.path("status").asString())
                        .as(trial.toString())
                        .isEqualTo("passed"));
    }

    @Test
    @Timeout(3_600)
    void theAwsSuiteIsValidOnTheEmulator() throws IOException {
        TestingAws.require(cli);
        String tasks = String.join(",", sample.tasks("aws", 1));
        assertThat(cli.run("validate aws --tasks " + tasks).expect(0).out()).contains(" 0 invalid, 0 skipped");
    }

    @Test
    @Timeout(3_600)
    void theKubernetesSuiteIsValidOnRealClusters() throws IOException {
        TestingClusters.require(cli);
        String tasks = String.join(",", sample.tasks("kubernetes", 2));
        assertThat(cli.run("validate kubernetes --tasks " + tasks).expect(0).out())
                .contains(" 0 invalid, 0 skipped");
    }

    /** One version is enough here: {@code XoProviderTest} runs the other. */
    @Test
    void theXoSuiteIsValidAndItsWrongSolutionsApplyCleanly() throws IOException {
        XoTrials.assumeProvider(cli);
        String proof = cli.run("validate xo --verbose").expect(0).out();
        assertThat(proof).contains("21 valid, 0 invalid, 0 skipped");
        assertThat(proof.lines().filter(line -> line.contains("wrong solution")))
                .hasSizeGreaterThanOrEqualTo(2 * 21)
                // Words that do not decline in the given form are no answer.
                .allMatch(line ->
                        line.contains("failed (model, wrong_result)") || line.contains("failed (model, no_answer)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tofu", "terraform"})
    void theTerraformSuiteIsValidUnder(String tool) {
        assumeTrue(
                new HostMachine(cli.environment, cli.folder).program(tool).isPresent(),
                tool + " is not installed; scripts/setup --tests installs it");
        cli.environment.put("SHAKEDOWN_TERRAFORM", tool);
        assertThat(cli.run("validate terraform").expect(0).out()).contains(" 0 invalid, 0 skipped (" + tool);
    }
}
