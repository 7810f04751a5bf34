package dev.shakedown.solver;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Message;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Session;
import dev.shakedown.core.Solver;
import dev.shakedown.core.Submission;
import dev.shakedown.core.Trial;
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
        Reply reply = trial.model(Role.SOLVER)
                .reply(system.isEmpty() ? Request.of(prompt) : Request.of(Message.system(system), prompt));
        String answer = Replies.visibleText(reply);
        Failure failure = Replies.shortfall(reply)
                .orElse(answer.isEmpty() ? new Failure(Cause.NO_ANSWER, "the reply was empty") : null);
        return new Submission(answer, 0, null, Map.of(), failure);
    }

    @Override
    public int mostTurns(int maxIterations) {
        return 1;
    }
}
