package dev.shakedown.results.dotai;

import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.TokenUsage;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** The texts of one pair of debug files. */
record DebugText(String operation, String model, Instant time) {
    /** Every message but the model's own, so that feedback and tool results are there too. */
    String prompt(List<Message> messages) {
        return head("Prompt") + DebugFile.RULE + "\n"
                + messages.stream()
                        .filter(message -> message.speaker() != Message.Speaker.ASSISTANT)
                        .map(message -> "## " + message.speaker() + "\n\n" + message.text()
                                + message.parts(MessagePart.ToolResult.class).stream()
                                        .map(MessagePart.ToolResult::text)
                                        .collect(Collectors.joining("\n\n")))
                        .collect(Collectors.joining("\n\n"));
    }

    String response(TokenUsage usage, String text) {
        return head("Response") + "Input Tokens: " + usage.inputTokens() + "\nOutput Tokens: " + usage.outputTokens()
                + "\n" + DebugFile.RULE + "\n" + text;
    }

    /** The body of the response in a pair of several turns. */
    static String steps(String answer, List<Message> replies) {
        StringBuilder text = new StringBuilder("# RAW RESPONSE DATA\n\n**result.text**: " + orEmpty(answer)
                + "\n\n**Steps (" + replies.size() + ")**:\n");
        for (int step = 0; step < replies.size(); step++) {
            List<MessagePart.ToolCall> calls = replies.get(step).parts(MessagePart.ToolCall.class);
            text.append("\nStep " + (step + 1) + ":\n- text: "
                    + orEmpty(replies.get(step).text()) + "\n- toolCalls: " + calls.size() + "\n");
            calls.forEach(call -> text.append("  - " + call.name() + " " + call.arguments() + "\n"));
        }
        return text.toString();
    }

    private static String orEmpty(String text) {
        return text.isEmpty() ? "[EMPTY]" : text;
    }

    private String head(String kind) {
        return "# AI " + kind + " - " + operation + "\n\nTimestamp: " + JavaScriptTimes.format(time) + "\nProvider: "
                + RecordScenario.SDK + "\nModel: " + DisplayValues.line(model) + "\nOperation: " + operation + "\n";
    }
}
