package dev.shakedown.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model is asked. Sampling parameters belong to the model, not to the request.
 *
 * @param errand null for a turn of a conversation
 * @param outputCap set by a budget that cannot cover the model's own cap. A cap that the user set wins.
 */
public record Request(
        List<Message> messages,
        List<Tool> tools,
        @Nullable Errand errand,
        @Nullable Integer outputCap) {
    public Request {
        messages = List.copyOf(messages);
        tools = List.copyOf(tools);
    }

    public Request(List<Message> messages, List<Tool> tools, @Nullable Errand errand) {
        this(messages, tools, errand, null);
    }

    public Request(List<Message> messages, List<Tool> tools) {
        this(messages, tools, null);
    }

    public Request cappedAt(int tokens) {
        return new Request(messages, tools, errand, tokens);
    }

    public static Request of(Message... messages) {
        return new Request(List.of(messages), List.of());
    }

    public static Request of(Errand errand) {
        return new Request(List.of(errand.message()), List.of(), errand);
    }
}
