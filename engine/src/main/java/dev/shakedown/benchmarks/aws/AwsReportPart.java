package dev.shakedown.benchmarks.aws;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.results.reports.ReportPart;
import java.lang.annotation.Target;
import java.util.Optional;

/** Says that results come from an emulator. */
final class AwsReportPart implements ReportPart {
    @Override
    public Optional<Target> target(StoredSweep sweep) {
        return Optional.ofNullable(sweep.tools().get(AwsTools.EMULATOR))
                .map(version -> new Target("emulated", "AWS was emulated, by MiniStack " + version + "."));
    }

    /** A trial that left nothing to grade has the target of its sweep. */
    @Override
    public boolean hasTarget(StoredTrial trial) {
        GradableWork work = trial.work();
        return work == null || work.observation().containsKey("cloud");
    }
}
