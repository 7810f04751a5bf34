package dev.shakedown.engine.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class ToolLoopSolverTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final ToolLoopSolver AMPLE = new ToolLoopSolver(100, HOUR, 1_000, 100);

    private final TestingTrial trial = new TestingTrial(TestingTrial.newTask(Environment.NONE, AMPLE, Map.of()));
    private final List<Map<String, Object>> made = new ArrayList<>();

    /** Its one tool repeats its text, or goes wrong in the way that the text names. */
    private final Session session = new Session() {
        @Override
        public Map<String, Object> observe() {
            return Map.of();
        }

        @Override
        public List<Tool> tools() {
            return List.of(new Tool("echo", "Repeats.", Map.of("type", "object")));
        }

        @Override
        public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
            made.add(arguments);
            String text = arguments.getOrDefault("text", "").toString();
            switch (text) {
                case "refuse" -> throw new ToolError("not allowed");
                case "wreck" -> throw new TrialFault(FailureCause.RESOURCE_LIMIT, "the disk is full");
                case "vanish" -> throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "the host is gone");
                case "work" -> Thread.sleep(20);
                default -> {}
            }
            return text;
        }
    };

    @Test
    void everyCallOfATurnGetsItsResult() throws InterruptedException {
        calls(echo("one"), echo("refuse"), new MessagePart.ToolCall("a", "ecko", "{}"), echo("two"));
        trial.replies.add(ModelReply.scripted(Message.assistant("<think>Hm.</think>Done.")));

        assertThat(AMPLE.solve(trial, session)).isEqualTo(Submission.of("Done."));
        assertThat(results())
                .containsExactly(
                        new MessagePart.ToolResult("one", "one", false),
                        new MessagePart.ToolResult("refuse", "Error: not allowed", true),
                        new MessagePart.ToolResult("a", "Error: there is no tool 'ecko'; did you mean 'echo'?", true),
                        new MessagePart.ToolResult("two", "two", false));
        assertThat(trial.requests.getFirst().messages().getLast()).isEqualTo(Message.user("Do the work."));
        assertThat(trial.requests)
                .allSatisfy(request -> assertThat(request.tools()).isEqualTo(session.tools()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"text\": \"cut", "[1]", "\"ls\"", "{} {}", "7"})
    void malformedArgumentsGoBackToTheModel(String arguments) throws InterruptedException {
        calls(new MessagePart.ToolCall("a", "echo", arguments));

        assertThat(AMPLE.solve(trial, session).failure()).isNull();
        assertThat(results().getFirst().text()).contains("must be one JSON object", arguments);
        assertThat(made).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "null"})
    void absentArgumentsAreEmpty(String arguments) throws InterruptedException {
        calls(new MessagePart.ToolCall("a", "echo", arguments));
        AMPLE.solve(trial, session);

        assertThat(made).containsExactly(Map.of());
        assertThat(results()).containsExactly(new MessagePart.ToolResult("a", "[empty]", false));
    }

    @Test
    void longOutputIsCutInTheMiddle() throws InterruptedException {
        calls(echo("a".repeat(500) + "z".repeat(500)));
        AMPLE.solve(trial, session);

        assertThat(results().getFirst().text())
                .isEqualTo("a".repeat(50) + " [900 characters left out] " + "z".repeat(50));
    }

    @ParameterizedTest
    @CsvSource({"2, 3", "3, 2"})
    void theLowerLimitOnTurnsHolds(int task, int sweep) throws InterruptedException {
        trial.maxIterations = sweep;
        List.of("one", "two", "three").forEach(text -> calls(echo(text)));

        assertThat(cause(new ToolLoopSolver(task, HOUR, 1_000, 100))).isEqualTo(FailureCause.TURN_LIMIT);
        assertThat(trial.requests).hasSize(2);
        assertThat(trial.requests.getFirst().messages().getFirst().text()).contains("reply 2 times");
        assertThat(trial.attachments).containsEntry("unsent-results.txt", "two");
    }

    @ParameterizedTest
    @CsvSource({
        "400, 0, COMPLETE, TOKEN_LIMIT, 1",
        "0, 31, COMPLETE, TIME_LIMIT, 1",
        "0, 0, TRUNCATED, TOKEN_LIMIT, 0",
        "0, 0, REFUSED, REFUSAL, 0"
    })
    void aReplyPastALimitIsNotActedOn(int tokens, int minutes, ModelReply.Finish finish, FailureCause cause, int acted)
            throws InterruptedException {
        Message message = new Message(Message.Speaker.ASSISTANT, List.of(echo("one")));
        ModelReply reply = new ModelReply(
                message, finish, new TokenUsage(tokens, tokens, 0, 0, 0), null, Duration.ofMinutes(minutes), "");
        trial.replies.addAll(List.of(reply, reply));

        assertThat(cause(AMPLE)).isEqualTo(cause);
        assertThat(made).hasSize(acted);
    }

    @Test
    void timeInToolsCounts() throws InterruptedException {
        calls(echo("work"), echo("more"));

        assertThat(cause(new ToolLoopSolver(9, Duration.ofMillis(10), 1_000, 100)))
                .isEqualTo(FailureCause.TIME_LIMIT);
        assertThat(made).hasSize(1);
    }

    @Test
    void aWaitInAPoolIsKnownAsQueueing() throws Exception {
        ResourcePool pool = new ResourcePool("scarce", 1);
        ResourcePool.Permit held = pool.acquire(1, 0);
        Duration own = ResourcePool.queued();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var waited = threads.submit(() -> {
                pool.acquire(1, 1).close();
                return ResourcePool.queued();
            });
            while (pool.load().waiting() == 0) {
                Thread.sleep(1);
            }
            Thread.sleep(50);
            held.close();
            assertThat(waited.get()).isGreaterThanOrEqualTo(Duration.ofMillis(50));
        }
        assertThat(ResourcePool.queued()).isEqualTo(own);
    }

    @Test
    void onlyTheModelsOwnFaultsAreHandedIn() throws InterruptedException {
        assertThat(cause(AMPLE)).isEqualTo(FailureCause.NO_ANSWER);
        calls(echo("wreck"));
        assertThat(cause(AMPLE)).isEqualTo(FailureCause.RESOURCE_LIMIT);
        calls(echo("vanish"));
        assertThatThrownBy(() -> AMPLE.solve(trial, session)).hasMessage("the host is gone");
    }

    private FailureCause cause(ToolLoopSolver solver) throws InterruptedException {
        return solver.solve(trial, session).failure().cause();
    }

    private static MessagePart echo(String text) {
        return new MessagePart.ToolCall(text, "echo", Json.write(Map.of("text", text)));
    }

    private void calls(MessagePart... calls) {
        trial.replies.add(ModelReply.scripted(new Message(Message.Speaker.ASSISTANT, List.of(calls))));
    }

    private List<MessagePart.ToolResult> results() {
        return trial.requests.getLast().messages().getLast().parts(MessagePart.ToolResult.class);
    }
}
