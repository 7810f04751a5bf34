package dev.shakedown.benchmarks.harbor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class AtifStepsTest {
    @Test
    void resultsJoinTheStepThatCalledAndOnlyObjectsAreArguments() {
        Message calls = new Message(
                Message.Speaker.ASSISTANT,
                List.of(
                        new MessagePart.Reasoning("Look first.", "openai", "{\"secret\": 1}"),
                        new MessagePart.ToolCall("a", "shell", "{\"commandLine\": \"ls\"}"),
                        new MessagePart.ToolCall("b", "shell", "{\"comm")));
        ModelReply reply = new ModelReply(
                calls, ModelReply.Finish.COMPLETE, new TokenUsage(10, 4, 3, 0, 0), null, Duration.ZERO, "served");
        Message asked = new Message(
                Message.Speaker.USER,
                List.of(new MessagePart.Text("See."), new MessagePart.Image("image/png", "AA==")));
        Message results = new Message(
                Message.Speaker.TOOL,
                List.of(new MessagePart.ToolResult("a", "file", false), new MessagePart.ToolResult("c", "no", true)));

        List<AtifTrajectory.Step> steps = new AtifSteps(image -> "images/1.png")
                .of(List.of(
                        new Transcript.Entry(ModelRole.SOLVER, asked, null),
                        new Transcript.Entry(ModelRole.SOLVER, calls, reply),
                        new Transcript.Entry(ModelRole.SOLVER, results, null),
                        new Transcript.Entry(ModelRole.PLANNER, Message.system("Plan."), null)));

        assertThat(Json.MAPPER.readTree(JsonText.line(steps))).isEqualTo(Json.MAPPER.readTree("""
                [{"step_id": 1, "source": "user", "message": [{"type": "text", "text": "See."},
                    {"type": "image", "source": {"media_type": "image/png", "path": "images/1.png"}}]},
                 {"step_id": 2, "source": "agent", "message": "", "model_name": "served",
                  "reasoning_content": "Look first.",
                  "tool_calls": [
                    {"tool_call_id": "a", "function_name": "shell", "arguments": {"commandLine": "ls"}},
                    {"tool_call_id": "b", "function_name": "shell", "arguments": {},
                     "extra": {"malformed_arguments": "{\\"comm"}}],
                  "observation": {"results": [
                    {"source_call_id": "a", "content": "file"}, {"content": "no", "extra": {"error": true}}]},
                  "metrics": {"prompt_tokens": 10, "completion_tokens": 4, "cached_tokens": 3}},
                 {"step_id": 3, "source": "system", "message": "Plan.", "extra": {"role": "planner"}}]
                """));
    }
}
