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
    private final ReplyRules rules;

    private TerraformSolver(ReplyRules rules) {
        this.rules = rules;
    }

    /** @param options the task's {@code solver} */
    public static TerraformSolver read(InputNode options) {
        return new TerraformSolver(ReplyRules.read(options));
    }

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        if (!(session instanceof TerraformWorkspace workspace)) {
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, "the terraform solver needs a terraform environment");
        }
        return new TerraformTurns(trial, workspace, rules).run();
    }
}
