package dev.shakedown.spi;

import java.util.List;
import java.util.stream.Collectors;

/** One turn of a conversation. */
public record Message(Speaker speaker, List<MessagePart> parts) {
    public enum Speaker {
        SYSTEM,
        USER,
        ASSISTANT,
        TOOL
    }

    public Message {
        parts = List.copyOf(parts);
    }

    public static Message system(String text) {
        return new Message(Speaker.SYSTEM, List.of(new MessagePart.Text(text)));
    }

    public static Message user(String text) {
        return new Message(Speaker.USER, List.of(new MessagePart.Text(text)));
    }

    public static Message assistant(String text) {
        return new Message(Speaker.ASSISTANT, List.of(new MessagePart.Text(text)));
    }

    /** The text parts, joined. */
    public String text() {
        if (parts.size() == 1 && parts.getFirst() instanceof MessagePart.Text only) {
            return only.text();
        }
        return parts(MessagePart.Text.class).stream()
                .map(MessagePart.Text::text)
                .collect(Collectors.joining());
    }

    public <T extends MessagePart> List<T> parts(Class<T> kind) {
        return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
