package dev.shakedown.results.reports;

import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message of a trial's conversation, as the API and the export of trials show it. */
public record MessageJson(
        ModelRole role, Message.Speaker speaker, @Nullable Reply reply, List<Record> parts) {
    record Reply(ModelReply.Finish finish, @Nullable BigDecimal costUsd, long latencyMs, TokenUsage usage) {}

    record TextPart(String type, String text) {}

    record ImagePart(String type, String mediaType, String base64) {}

    record CallPart(String type, String id, String name, String arguments) {}

    record ResultPart(String type, String id, String text, boolean error) {}

    public static List<MessageJson> of(Transcript transcript) {
        return transcript.entries().stream().map(MessageJson::message).toList();
    }

    private static MessageJson message(Transcript.Entry entry) {
        ModelReply reply = entry.reply();
        return new MessageJson(
                entry.role(),
                entry.message().speaker(),
                reply == null
                        ? null
                        : new Reply(
                                reply.finish(), reply.cost(), reply.latency().toMillis(), reply.usage()),
                entry.message().parts().stream().map(MessageJson::part).toList());
    }

    private static Record part(MessagePart part) {
        return switch (part) {
            case MessagePart.Text text -> new TextPart("text", text.text());
            case MessagePart.Reasoning reasoning -> new TextPart("reasoning", reasoning.text());
            case MessagePart.Image image -> new ImagePart("image", image.mediaType(), image.base64());
            case MessagePart.ToolCall call -> new CallPart("tool_call", call.id(), call.name(), call.arguments());
            case MessagePart.ToolResult result ->
                new ResultPart("tool_result", result.callId(), result.text(), result.error());
        };
    }
}
