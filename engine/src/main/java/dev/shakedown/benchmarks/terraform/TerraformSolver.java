package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.InputNode;

/** Asks for code, runs it, and sends back the tool's errors until it applies cleanly. Checks are never fed back. */
public final class TerraformSolver implements Solver {
    private final boolean acceptWords;

    private TerraformSolver(boolean acceptWords) {
        this.acceptWords = acceptWords;
    }

    /** @param options the task's {@code solver} */
    public static TerraformSolver read(InputNode options) {
        if (options.isMapping()) {
            options.allow("type", "accept_words");
        }
        return new TerraformSolver(options.get("accept_words").flag().orElse(false));
    }

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        if (!(session instanceof TerraformWorkspace workspace)) {
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, "the terraform solver needs a terraform environment");
        }
        return new TerraformTurns(trial, workspace, acceptWords).run();
    }
}
