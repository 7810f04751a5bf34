package dev.shakedown.benchmarks.harbor;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import java.util.Map;

/**
 * Gives each step a tool loop of its own. As in Harbor, the tests alone decide: a model that ran out of time or turns
 * passes if its work does.
 */
record HarborSolver(int steps) implements Solver {
    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        HarborSession harbor = (HarborSession) session;
        Submission last;
        Failure shortfall = null;
        do {
            HarborTask.Step step = harbor.step();
            last = ToolLoopSolver.DEFAULT
                    .within(step.agent().limit())
                    .solve(trial, session, step.instruction(), harbor::limitCommands);
            if (!harbor.gradeStep().areFull() && shortfall == null) {
                shortfall = last.failure();
            }
        } while (harbor.beginNextStep());
        return new Submission(last.answer(), 0, null, Map.of(), harbor.passed() ? null : shortfall);
    }

    @Override
    public int mostTurns(int maxIterations, SolvingStrategy strategy) {
        return (int) Math.min(Integer.MAX_VALUE, (long) steps * maxIterations);
    }
}
