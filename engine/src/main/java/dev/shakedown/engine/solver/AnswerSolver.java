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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Asks once, and hands in the reply. */
public final class AnswerSolver implements Solver {
    private final List<Message> opening;

    public AnswerSolver() {
        this(List.of());
    }

    /** @param opening the messages before the prompt */
    public AnswerSolver(List<Message> opening) {
        this.opening = opening;
    }

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        List<Message> messages = new ArrayList<>(opening);
        messages.add(Message.user(trial.prompt()));
        ModelReply reply = trial.model(ModelRole.SOLVER).reply(new ModelRequest(messages, List.of()));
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
