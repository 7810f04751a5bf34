package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.wire.ModelParameters;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.util.Json;
import io.netty.buffer.ByteBufUtil;
import java.util.List;

/** Bounds on a request's input tokens that hold without knowing the tokenizer. */
final class TokenBounds {
    /** The chat template, with the system prompt that some add by themselves. */
    private static final int PER_REQUEST = 256;

    private static final int PER_PART = 16;
    /** The instructions that a provider adds when there are tools. */
    private static final int FOR_TOOLS = 1_024;
    /** The dearest known: a large picture at gpt-4o-mini. */
    private static final int PER_IMAGE = 50_000;

    /** Of Base64: allows over 30 tokens a second at 8 kbit/s, the lowest rate of MP3. */
    private static final int AUDIO_CHARACTERS_PER_TOKEN = 40;

    private static final double AUDIO_CHARACTERS_PER_SECOND = 1_333;

    private TokenBounds() {}

    /** How long its audio can last. */
    static double mostSeconds(ModelRequest request) {
        return request.auxiliary() instanceof AuxiliaryRequest.Transcribe audio
                ? Math.ceil(audio.base64().length() / AUDIO_CHARACTERS_PER_SECOND)
                : 0;
    }

    /** No token is shorter than a byte. */
    static long most(ModelRequest request, ModelParameters params) {
        if (request.auxiliary() instanceof AuxiliaryRequest.Transcribe audio) {
            return most(audio);
        }
        if (request.auxiliary() instanceof AuxiliaryRequest.Embed(List<String> texts)) {
            return texts.stream().mapToLong(text -> PER_PART + bytes(text)).sum();
        }
        long most = PER_REQUEST + bytes(requireNonNullElse(params.systemPrompt(), ""));
        most += params.extraBody().isEmpty() ? 0 : bytes(Json.write(params.extraBody()));
        most += request.tools().isEmpty() ? 0 : FOR_TOOLS + 2 * bytes(Json.write(request.tools()));
        for (Message message : request.messages()) {
            for (MessagePart part : message.parts()) {
                most += PER_PART
                        + switch (part) {
                            case MessagePart.Text text -> bytes(text.text());
                            case MessagePart.Image image -> PER_IMAGE;
                            case MessagePart.ToolCall call ->
                                PER_PART + bytes(call.id() + call.name() + call.arguments());
                            case MessagePart.ToolResult result ->
                                PER_PART + bytes(result.callId()) + bytes(result.text());
                            case MessagePart.Reasoning reasoning -> bytes(reasoning.opaque());
                        };
            }
        }
        return most;
    }

    /** It bounds the transcription too. */
    static long most(AuxiliaryRequest.Transcribe audio) {
        return PER_REQUEST + (long) audio.base64().length() / AUDIO_CHARACTERS_PER_TOKEN;
    }

    /** Counts only what every template keeps: not tools, pictures, or an assistant's turn that holds reasoning tags. */
    static long least(Message message) {
        long least = 0;
        for (MessagePart part : message.parts()) {
            if (part instanceof MessagePart.Text text
                    && !(message.speaker() == Message.Speaker.ASSISTANT && hasTags(text))) {
                least += least(text.text());
            } else if (part instanceof MessagePart.ToolResult result) {
                least += least(result.text());
            }
        }
        return least;
    }

    static boolean hasTags(MessagePart.Text text) {
        return text.text().contains("</think") || text.text().contains("<|channel|>");
    }

    /** Tokens do not span words. The margin, and the cap by length, are for servers that only estimate their counts. */
    private static long least(String text) {
        long words = 0;
        boolean inWord = false;
        for (int at = 0; at < text.length(); at++) {
            boolean visible = text.charAt(at) > ' ';
            words += visible && !inWord ? 1 : 0;
            inWord = visible;
        }
        return Math.min(words, text.length() / 4) * 9 / 10;
    }

    private static long bytes(String text) {
        return ByteBufUtil.utf8Bytes(text);
    }
}
