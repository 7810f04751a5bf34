package dev.shakedown.engine.solver;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One trial's conversation with its tools. */
final class ToolLoop {
    private static final String SYSTEM = JarResources.text(ToolLoop.class, "agent.txt");

    private final ToolLoopSolver limits;
    private final Trial trial;
    private final ToolCalls calls;
    private final int turns;
    private final String prompt;
    private final Consumer<Duration> timeLeft;
    private final List<Message> messages = new ArrayList<>();

    /** Results that the model has not been sent yet. */
    private final List<MessagePart.ToolResult> results = new ArrayList<>();

    private String answer = "";
    private Duration worked = Duration.ZERO;
    private long tokens;

    ToolLoop(ToolLoopSolver limits, Trial trial, Session session, String prompt, Consumer<Duration> timeLeft)
            throws InterruptedException {
        this.prompt = prompt;
        this.timeLeft = timeLeft;
        this.limits = limits;
        this.trial = trial;
        this.calls = ToolCalls.of(trial, session, limits.outputLimit());
        this.turns = limits.mostTurns(trial.maxIterations(), trial.strategy());
    }

    /** A failure of the model's own is handed in and not thrown, so that checks still record what it left. */
    Submission run() throws InterruptedException {
        try {
            converse();
            return Submission.of(answer);
        } catch (TrialFault fault) {
            return new Submission(answer, 0, null, Map.of(), fault.modelFailureOrRethrow());
        } finally {
            if (!results.isEmpty()) {
                trial.attach(
                        "unsent-results.txt",
                        results.stream().map(MessagePart.ToolResult::text).collect(Collectors.joining("\n\n")));
            }
        }
    }

    private void converse() throws InterruptedException {
        String rules = Placeholders.fill(SYSTEM, Map.of("turns", turns, "output_limit", limits.outputLimit()));
        String instructions = calls.served().instructions();
        messages.add(Message.system(instructions.isEmpty() ? rules : rules + "\n\n" + instructions));
        messages.add(Message.user(prompt));
        for (int turn = 1; turn <= turns; turn++) {
            List<MessagePart.ToolCall> wanted = ask().parts(MessagePart.ToolCall.class);
            if (wanted.isEmpty()) {
                // After work with tools, the state may be all the answer that is needed.
                if (turn == 1 && answer.isEmpty()) {
                    throw new TrialFault(FailureCause.NO_ANSWER, "the reply was empty");
                }
                return;
            }
            for (MessagePart.ToolCall call : wanted) {
                use(call);
            }
        }
        throw new TrialFault(FailureCause.TURN_LIMIT, "it was still calling tools after " + Texts.count(turns, "turn"));
    }

    private Message ask() throws InterruptedException {
        if (!results.isEmpty()) {
            messages.add(new Message(Message.Speaker.TOOL, List.copyOf(results)));
            results.clear();
        }
        ModelReply reply = trial.model(ModelRole.SOLVER).reply(new ModelRequest(messages, calls.tools()));
        messages.add(reply.message());
        answer = ReplyReader.visibleText(reply);
        Optional<Failure> shortfall = ReplyReader.shortfall(reply);
        if (shortfall.isPresent()) {
            throw new TrialFault(shortfall.get());
        }
        tokens += reply.usage().inputTokens() + reply.usage().outputTokens();
        if (tokens > limits.maxTokens()) {
            throw new TrialFault(
                    FailureCause.TOKEN_LIMIT,
                    "it passed the task's limit of " + Texts.count(limits.maxTokens(), "token"));
        }
        spend(reply.latency(), true);
        return reply.message();
    }

    private void use(MessagePart.ToolCall call) throws InterruptedException {
        timeLeft.accept(limits.timeLimit().minus(worked));
        Duration queued = ResourcePool.queued();
        long start = System.nanoTime();
        results.add(calls.make(call));
        spend(
                Duration.ofNanos(System.nanoTime() - start)
                        .minus(ResourcePool.queued().minus(queued)),
                false);
    }

    private void spend(Duration time, boolean inModelCall) {
        worked = worked.plus(time);
        if (worked.compareTo(limits.timeLimit()) > 0) {
            String reason = "it passed the task's limit of " + Durations.format(limits.timeLimit())
                    + " of working time, in a call to " + (inModelCall ? "the model" : "a tool");
            throw new TrialFault(new Failure(FailureCause.TIME_LIMIT, reason)
                    .with(inModelCall ? Failure.Circumstance.IN_MODEL_CALL : null));
        }
    }
}
