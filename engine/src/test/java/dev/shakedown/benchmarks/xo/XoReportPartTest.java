package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sweep's tools are set by hand, so that this runs without the Terraform provider. */
class XoReportPartTest {
    @Test
    void aSweepNamesItsTargetAndATrialOfAnotherBenchmarkHasNone(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write("sums.csv", "question,answer\nWhat is 2+2?,4\n");
        assertThat(cli.run("run sums.csv --models oracle").expect(0).out()).doesNotContain("Xen Orchestra");

        TestingDatabase.execute(
                cli.environment.get("SHAKEDOWN_DATABASE_URL"), "UPDATE sweep SET tools = '{\"xo\": \"simulated\"}'");

        assertThat(cli.run("report latest").expect(0).out()).contains("Xen Orchestra was simulated.");
        assertThat(cli.report().at("/sweep/target").asString()).isEqualTo("simulated");
        assertThat(cli.trials().getFirst().path("target").isNull()).isTrue();
    }
}
