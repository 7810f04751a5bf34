package dev.shakedown.spi;

import java.util.List;
import java.util.Optional;

/** Drives the model through one trial. One instance serves many trials at once. */
@FunctionalInterface
public interface Solver {
    /** @throws TrialFault when the trial ends with nothing worth grading */
    Submission solve(Trial trial, Session session) throws InterruptedException;

    /** The most questions that one trial asks the model. Budgets and estimates plan with it. */
    default int mostTurns(int maxIterations, SolvingStrategy strategy) {
        return maxIterations;
    }

    /** What it measures in every task, after the task's own checks. None of these decides. */
    default List<Criterion> scores() {
        return List.of();
    }

    /** The reply that writes these files over the given ones, if the solver has a format of its own for that. */
    default Optional<String> replyThatWrites(FileTree written, FileTree given) {
        return Optional.empty();
    }

    /**
     * The reverse of {@link #replyThatWrites}: the files that a reply writes. Empty unless it is in that format, and fits
     * the given files.
     */
    default Optional<Solution.Source> sourceOf(String reply, FileTree given) {
        return Optional.empty();
    }
}
