package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.SweepSummary;
import java.util.List;
import java.util.Optional;

/** What one benchmark adds to reports. It is asked about every sweep, and says nothing of those that are not its own. */
public interface ReportPart {
    /**
     * What a sweep's trials acted on, where a reader could take a simulation for the real thing.
     *
     * @param name for programs, such as "simulated"
     * @param sentence for people
     */
    record Target(String name, String sentence) {}

    default Optional<Target> target(StoredSweep sweep) {
        return Optional.empty();
    }

    /** Whether the sweep's {@link #target} is this trial's too. A sweep may mix benchmarks. */
    default boolean hasTarget(StoredTrial trial) {
        return true;
    }

    /** Sentences that a reader must know before any number. */
    default List<String> conditions(StoredSweep sweep) {
        return List.of();
    }

    /** Tables that follow the leaderboard, in reports and in the dashboard. */
    default List<ReportSection> sections(SweepStore store, SweepSummary summary) throws InterruptedException {
        return List.of();
    }

    /** The named scores that its {@link #sections} show, which the general table of scores leaves out. */
    default List<String> shownScores(SweepSummary summary) {
        return List.of();
    }
}
