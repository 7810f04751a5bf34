package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.GradableWork;
import java.util.Optional;

/** Whether results come from a {@code simulated} or a {@code real} hypervisor. Empty where there was none. */
public final class HypervisorTargets {
    private HypervisorTargets() {}

    public static Optional<String> of(StoredSweep sweep) {
        return Optional.ofNullable(sweep.tools().get("xo")).map(String::valueOf);
    }

    /** A trial that left nothing to grade has the target of its sweep. */
    public static Optional<String> of(StoredSweep sweep, StoredTrial trial) {
        GradableWork work = trial.work();
        return of(sweep).filter(target -> work == null || work.observation().containsKey("simulated"));
    }

    public static String describe(String target) {
        return "Xen Orchestra was " + target + ".";
    }
}
