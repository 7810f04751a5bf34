package dev.shakedown.ui.cli;

import dev.shakedown.app.TrialSettings;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code run}, {@code resume} and {@code extend} share. */
final class RunOptions {
    @Mixin
    GateOptions gate = new GateOptions();

    @Mixin
    MetricsOptions metricsOptions = new MetricsOptions();

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--concurrency",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "The most trials under way at once (default: 1000, or the sweep's own).")
    @Nullable
    Integer concurrency;

    @Option(
            names = "--budget",
            paramLabel = "USD",
            converter = DollarAmount.class,
            description = "A hard cap on what the whole sweep spends.")
    @Nullable
    BigDecimal budget;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before spending money.")
    boolean yes;

    /** @param served whether the HTTP API runs too, which has metrics */
    TrialSettings settings(Set<String> flags, boolean served) {
        return new TrialSettings(
                sandbox.sandboxed(), flags, false, served || metricsOptions.given(), cluster.workers());
    }
}
