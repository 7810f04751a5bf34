package dev.shakedown.engine.model.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.model.http.EventSink;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads one response, as a stream of events or as one body. Used by one thread at a time. */
public abstract sealed class ResponseDecoder implements EventSink
        permits ChatDecoder, ResponsesDecoder, MessagesDecoder, GeminiDecoder, AuxiliaryDecoder {
    private static final byte[] DONE = "[DONE]".getBytes(UTF_8);

    final PartialReply partial;
    private @Nullable DecodedResponse failure;
    private boolean ended;
    private boolean hasOutput;

    ResponseDecoder(PartialReply partial) {
        this.partial = partial;
    }

    /** For the reply to an agent's request. */
    public static ResponseDecoder of(ModelProtocol protocol) {
        PartialReply partial = new PartialReply(0);
        return switch (protocol) {
            case CHAT -> new ChatDecoder(partial);
            case RESPONSES -> new ResponsesDecoder(partial, null);
            case MESSAGES -> new MessagesDecoder(partial);
            case GEMINI -> new GeminiDecoder(partial);
        };
    }

    /** @return about how many characters the event added */
    abstract int readEvent(JsonNode event);

    abstract void readBody(JsonNode body);

    /** Moves what has been gathered into the partial reply. */
    abstract void assemble();

    /** Notes the stream's final event. */
    final void end() {
        ended = true;
    }

    final void reject(JsonNode holder) {
        failure = new DecodedResponse.Rejected(ApiError.inside(holder), hasOutput);
    }

    @Override
    public final int event(byte[] data, int length) {
        if (length >= DONE.length && Arrays.equals(data, 0, DONE.length, DONE, 0, DONE.length)) {
            end();
            return 0;
        }
        try {
            JsonNode event = Json.MAPPER.readTree(data, 0, length);
            if (isError(event)) {
                reject(event);
                return 0;
            }
            int added = readEvent(event);
            hasOutput |= added > 0;
            return added;
        } catch (JacksonException e) {
            // A word such as "ping" is padding, but a broken object may have held part of the reply.
            if (new String(data, 0, length, UTF_8).contains("{")) {
                failure = new DecodedResponse.Unusable("the stream held an event that is not valid JSON");
            }
            return 0;
        }
    }

    @Override
    public final boolean finished() {
        return ended || failure != null;
    }

    /** @param body null if the response came as events */
    public final DecodedResponse result(@Nullable Buffer body, Secrets secrets) {
        if (body != null) {
            String text = body.toString(UTF_8);
            JsonNode whole = LenientJson.parse(text);
            // A body may hold a reply, which is billed, and an error too.
            hasOutput = LenientJson.count(whole.path("usage"), "completion_tokens")
                                    + LenientJson.count(whole.path("usage"), "output_tokens")
                            > 0
                    || !LenientJson.text(whole.at("/choices/0/message/content")).isEmpty();
            if (isError(whole)) {
                reject(whole);
            } else if (whole.isObject()) {
                readBody(whole);
            } else {
                return new DecodedResponse.Unusable(
                        "the response is not a JSON object: '" + ApiError.excerpt(secrets.mask(text)) + "'");
            }
        } else if (!finished() && partial.finish == null) {
            return new DecodedResponse.Unusable("the stream ended before the reply was whole");
        }
        if (failure != null) {
            return failure;
        }
        assemble();
        return partial.toAnswer();
    }

    static boolean isError(JsonNode node) {
        JsonNode error = node.path("error");
        return !error.isEmpty()
                || !LenientJson.text(error).isEmpty()
                || LenientJson.text(node, "type").equals("error")
                || LenientJson.text(node, "object").equals("error");
    }
}
