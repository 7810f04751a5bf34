package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.TrialCounts;

/**
 * How one side of a comparison did.
 *
 * @param passRate on the tasks that were paired
 * @param total on all the tasks that the two sweeps share
 * @param notRun trials of those tasks that have no result yet
 */
public record SideResult(ComparedModel compared, PassRate passRate, TrialCounts total, long notRun) {}
