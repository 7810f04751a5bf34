package dev.shakedown.engine.trial;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything said in a trial, each message once, and the texts and images that were attached to it. */
public record Transcript(List<Entry> entries, Map<String, String> attachments, Map<String, MessagePart.Image> images) {
    public Transcript(List<Entry> entries, Map<String, String> attachments) {
        this(entries, attachments, Map.of());
    }

    /**
     * @param reply set where a model said it
     * @param auxiliary whether it belongs to an auxiliary request, which is no turn of the conversation
     */
    public record Entry(
            ModelRole role, Message message, @Nullable ModelReply reply, boolean auxiliary) {
        public Entry(ModelRole role, Message message, @Nullable ModelReply reply) {
            this(role, message, reply, false);
        }
    }
}
