package dev.shakedown.engine.solver;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import java.util.Map;

/** Asks once, and hands in the reply. */
public final class AnswerSolver implements Solver {
    private final String system;

    public AnswerSolver() {
        this("");
    }

    /** @param system goes before the prompt, unless it is empty */
    public AnswerSolver(String system) {
        this.system = system;
    }

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        Message prompt = Message.user(trial.prompt());
        ModelReply reply = trial.model(ModelRole.SOLVER)
                .reply(system.isEmpty() ? ModelRequest.of(prompt) : ModelRequest.of(Message.system(system), prompt));
        String answer = ReplyReader.visibleText(reply);
        Failure failure = ReplyReader.shortfall(reply)
                .orElse(answer.isEmpty() ? new Failure(FailureCause.NO_ANSWER, "the reply was empty") : null);
        return new Submission(answer, 0, null, Map.of(), failure);
    }

    @Override
    public int mostTurns(int maxIterations, SolvingStrategy strategy) {
        return 1;
    }
}
