package dev.shakedown.engine.solver;

import dev.shakedown.spi.Agent;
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
import java.util.Optional;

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
        Optional<Agent> agent = trial.agent();
        if (agent.isPresent()) {
            return ask(agent.get(), trial);
        }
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

    private Submission ask(Agent agent, Trial trial) throws InterruptedException {
        Submission given = agent.edit(
                        Agent.Folder.EMPTY,
                        asOneText(trial.prompt()),
                        ToolLoopSolver.DEFAULT.limitsOfAgent(trial.maxIterations()))
                .submission();
        return given.failure() == null && given.answer().isEmpty()
                ? new Submission("", 0, null, Map.of(), new Failure(FailureCause.NO_ANSWER, "the agent gave no answer"))
                : given;
    }

    /** An agent takes no conversation, so earlier turns are written out with their speakers. */
    private String asOneText(String prompt) {
        StringBuilder text = new StringBuilder();
        boolean hasTurns = false;
        for (Message message : opening) {
            hasTurns |= message.speaker() != Message.Speaker.SYSTEM;
            String speaker = switch (message.speaker()) {
                case SYSTEM -> "";
                case ASSISTANT -> "You: ";
                default -> "User: ";
            };
            text.append(speaker).append(message.text()).append("\n\n");
        }
        return text + (hasTurns ? "User: " : "") + prompt;
    }
}
