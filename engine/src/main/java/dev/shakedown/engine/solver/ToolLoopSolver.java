package dev.shakedown.engine.solver;

import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Lets the model call its environment's tools until it replies without a call, or reaches a limit.
 *
 * @param maxTurns the sweep's own limit applies if it is lower
 * @param timeLimit on time in the model and in tools, without queueing
 * @param maxTokens on input and output together, over all turns
 * @param outputLimit the characters of a tool's result that the model is shown
 */
public record ToolLoopSolver(int maxTurns, Duration timeLimit, int maxTokens, int outputLimit) implements Solver {
    private static final Duration DEFAULT_TIME_LIMIT = Duration.ofHours(1);
    private static final int DEFAULT_MAX_TOKENS = 2_000_000;
    private static final int DEFAULT_OUTPUT_LIMIT = 16_000;

    public static final ToolLoopSolver DEFAULT =
            new ToolLoopSolver(Integer.MAX_VALUE, DEFAULT_TIME_LIMIT, DEFAULT_MAX_TOKENS, DEFAULT_OUTPUT_LIMIT);

    /** @param options the task's {@code solver} */
    public static ToolLoopSolver read(InputNode options) {
        options.allow("type", "max_turns", "time_limit", "max_tokens", "output_limit");
        return new ToolLoopSolver(
                options.get("max_turns").integer(1, Integer.MAX_VALUE).orElse(Integer.MAX_VALUE),
                options.get("time_limit").duration().orElse(DEFAULT_TIME_LIMIT),
                options.get("max_tokens").integer(1, Integer.MAX_VALUE).orElse(DEFAULT_MAX_TOKENS),
                options.get("output_limit").integer(100, 1_000_000).orElse(DEFAULT_OUTPUT_LIMIT));
    }

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        return solve(trial, session, trial.prompt(), left -> {});
    }

    /**
     * One conversation of a trial that may have several.
     *
     * @param timeLeft is told, before each call to a tool, how much of the time limit remains
     */
    public Submission solve(Trial trial, Session session, String prompt, Consumer<Duration> timeLeft)
            throws InterruptedException {
        Optional<Agent> agent = trial.agent();
        if (agent.isPresent()) {
            return agent.get().workIn(session, prompt, limitsOfAgent(trial.maxIterations()), outputLimit);
        }
        return new ToolLoop(this, trial, session, prompt, timeLeft).run();
    }

    /** The same limits, for an agent that may make at most so many calls. */
    public Agent.Limits limitsOfAgent(int calls) {
        return new Agent.Limits(Math.min(maxTurns, calls), timeLimit, maxTokens);
    }

    public ToolLoopSolver within(Duration limit) {
        return new ToolLoopSolver(maxTurns, limit, maxTokens, outputLimit);
    }

    @Override
    public int mostTurns(int maxIterations, SolvingStrategy strategy) {
        return Math.min(maxTurns, maxIterations);
    }
}
