package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.util.Json;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** A wire format. */
public enum WireFormat {
    CHAT("openai", "/chat/completions"),
    RESPONSES("openai-responses", "/responses"),
    MESSAGES("anthropic", "/messages");

    public static final Map<String, WireFormat> BY_LABEL =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(WireFormat::label, api -> api));

    private final String label;
    private final String path;

    WireFormat(String label, String path) {
        this.label = label;
        this.path = path;
    }

    /** As configuration and {@link dev.shakedown.spi.MessagePart.Reasoning#format} spell it. */
    public String label() {
        return label;
    }

    public ModelProtocol protocol() {
        return ModelProtocol.valueOf(name());
    }

    /** What follows the base URL. */
    public String path() {
        return path;
    }

    /** @param capField the name that this server has for the output cap of Chat Completions */
    public Buffer encode(ModelRequest request, String model, ModelParameters params, boolean stream, String capField) {
        ObjectNode body = Json.MAPPER.createObjectNode().put("model", model);
        switch (this) {
            case CHAT -> ChatEncoder.write(body, request, params, stream, capField);
            case RESPONSES -> ResponsesEncoder.write(body, request, params);
            case MESSAGES -> MessagesEncoder.write(body, request, params);
        }
        if (stream) {
            body.put("stream", true);
        }
        LenientJson.putIfSet(body, "temperature", params.temperature());
        LenientJson.putIfSet(body, "top_p", params.topP());
        if (!params.extraBody().isEmpty()) {
            LenientJson.merge(body, Json.MAPPER.valueToTree(params.extraBody()));
        }
        return Buffer.buffer(Json.MAPPER.writeValueAsBytes(body));
    }

    /** A reader for one try at the request. */
    public ResponseDecoder decoder(ModelRequest request, ModelParameters params) {
        PartialReply partial = new PartialReply(request.messages().size());
        AuxiliaryRequest auxiliary = request.auxiliary();
        if (auxiliary != null && !(auxiliary instanceof AuxiliaryRequest.DescribeImage)) {
            return new AuxiliaryDecoder(partial, auxiliary);
        }
        return switch (this) {
            case CHAT -> new ChatDecoder(partial);
            case RESPONSES -> new ResponsesDecoder(partial, params.maxTokens());
            case MESSAGES -> new MessagesDecoder(partial);
        };
    }
}
