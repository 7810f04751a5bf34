package dev.shakedown.spi;

/** A piece of a message. */
public sealed interface MessagePart {
    record Text(String text) implements MessagePart {}

    record Image(String mediaType, String base64) implements MessagePart {}

    /** @param arguments JSON text exactly as the model wrote it, which may be malformed */
    record ToolCall(String id, String name, String arguments) implements MessagePart {}

    record ToolResult(String callId, String text, boolean error) implements MessagePart {}

    /**
     * A model's thinking. It is never graded.
     *
     * @param text what of it is readable, possibly nothing
     * @param format the wire format that made it, and the only one that may send it back
     * @param opaque JSON text that goes back to the provider unchanged
     */
    record Reasoning(String text, String format, String opaque) implements MessagePart {}
}
