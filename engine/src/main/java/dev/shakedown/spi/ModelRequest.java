package dev.shakedown.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model is asked. Sampling parameters belong to the model, not to the request.
 *
 * @param auxiliary null for a turn of a conversation
 * @param outputCap set by a budget that cannot cover the model's own cap. A cap that the user set wins.
 * @param relayed set if an agent wrote the request. The messages are then only those that no earlier request held.
 */
public record ModelRequest(
        List<Message> messages,
        List<Tool> tools,
        @Nullable AuxiliaryRequest auxiliary,
        @Nullable Integer outputCap,
        @Nullable RelayedCall relayed) {
    public ModelRequest {
        messages = List.copyOf(messages);
        tools = List.copyOf(tools);
    }

    public ModelRequest(
            List<Message> messages,
            List<Tool> tools,
            @Nullable AuxiliaryRequest auxiliary,
            @Nullable Integer outputCap) {
        this(messages, tools, auxiliary, outputCap, null);
    }

    public ModelRequest(List<Message> messages, List<Tool> tools) {
        this(messages, tools, null, null);
    }

    public ModelRequest cappedAt(int tokens) {
        return new ModelRequest(messages, tools, auxiliary, tokens, relayed);
    }

    public static ModelRequest of(Message... messages) {
        return new ModelRequest(List.of(messages), List.of());
    }

    public static ModelRequest of(AuxiliaryRequest auxiliary) {
        return new ModelRequest(List.of(auxiliary.message()), List.of(), auxiliary, null);
    }

    public static ModelRequest relaying(RelayedCall call, List<Message> news) {
        return new ModelRequest(news, List.of(), null, null, call);
    }
}
