package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.TrialCounts;

/** A task on which both sides of a comparison were graded. */
public record TaskPair(String suite, String task, TrialCounts baseline, TrialCounts candidate) {
    /** The candidate's share of passes, less the baseline's. */
    public double difference() {
        return (double) (candidate.passed() * baseline.graded() - baseline.passed() * candidate.graded())
                / (baseline.graded() * candidate.graded());
    }
}
