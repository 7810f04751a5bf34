package dev.shakedown.engine.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class AnswerSolverTest {
    private static Submission solve(String text, ModelReply.Finish finish) throws InterruptedException {
        TestingTrial trial = new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of()));
        trial.replies.add(new ModelReply(
                new Message(
                        Message.Speaker.ASSISTANT,
                        List.of(new MessagePart.Reasoning("7", "any", "{}"), new MessagePart.Text(text))),
                finish,
                TokenUsage.NONE,
                null,
                Duration.ZERO,
                ""));
        return new AnswerSolver().solve(trial, Session.NONE);
    }

    @ParameterizedTest
    @CsvSource({
        "<think>5</think> 4, 4",
        "<think>5 <think>6</think> 7</think>4, 4",
        "5 at first</think>4, 4",
        "4 <THINKING>or 5, 4",
        "4; strip `</think>` first, 4; strip `</think>` first",
        "```5```</think>4, 4",
        "3 < 4 <b>, 3 < 4 <b>"
    })
    void reasoningIsNeverPartOfTheAnswer(String reply, String answer) throws Exception {
        assertThat(solve(reply, ModelReply.Finish.COMPLETE)).isEqualTo(Submission.of(answer));
    }

    @ParameterizedTest
    @CsvSource({"4, TRUNCATED, TOKEN_LIMIT", "4, REFUSED, REFUSAL", "<think>4, COMPLETE, NO_ANSWER"})
    void aReplyThatFallsShortIsTheModelsFailure(String reply, ModelReply.Finish finish, FailureCause cause)
            throws Exception {
        assertThat(solve(reply, finish).failure().cause()).isEqualTo(cause);
    }
}
