package dev.shakedown.benchmarks.xo;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.results.reports.ReportPart;
import java.util.Optional;

/** Says whether results come from a {@code simulated} or a {@code real} hypervisor. */
public final class XoReportPart implements ReportPart {
    /** Empty where there was none. */
    public static Optional<String> targetName(StoredSweep sweep) {
        return Optional.ofNullable(sweep.tools().get(XoBenchmark.TOOL)).map(String::valueOf);
    }

    @Override
    public Optional<Target> target(StoredSweep sweep) {
        return targetName(sweep).map(name -> new Target(name, "Xen Orchestra was " + name + "."));
    }

    /** A trial that left nothing to grade has the target of its sweep. */
    @Override
    public boolean hasTarget(StoredTrial trial) {
        GradableWork work = trial.work();
        return work == null || work.observation().containsKey("simulated");
    }
}
