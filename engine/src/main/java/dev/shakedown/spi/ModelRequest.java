package dev.shakedown.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model is asked. Sampling parameters belong to the model, not to the request.
 *
 * @param auxiliary null for a turn of a conversation
 * @param outputCap set by a budget that cannot cover the model's own cap. A cap that the user set wins.
 */
public record ModelRequest(
        List<Message> messages,
        List<Tool> tools,
        @Nullable AuxiliaryRequest auxiliary,
        @Nullable Integer outputCap) {
    public ModelRequest {
        messages = List.copyOf(messages);
        tools = List.copyOf(tools);
    }

    public ModelRequest(List<Message> messages, List<Tool> tools) {
        this(messages, tools, null, null);
    }

    public ModelRequest cappedAt(int tokens) {
        return new ModelRequest(messages, tools, auxiliary, tokens);
    }

    public static ModelRequest of(Message... messages) {
        return new ModelRequest(List.of(messages), List.of());
    }

    public static ModelRequest of(AuxiliaryRequest auxiliary) {
        return new ModelRequest(List.of(auxiliary.message()), List.of(), auxiliary, null);
    }
}
