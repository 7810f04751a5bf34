package dev.shakedown.agents.mcp;

import dev.shakedown.util.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;

/** How the SDK reads and writes here. */
final class McpJson {
    static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(JsonMapper.shared());

    /** Arguments and results are only passed on. It is for their own server to judge them. */
    static final JsonSchemaValidator ANY_VALUE =
            (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid(Json.write(value));

    /** Each side must give a version with its name. This one is of the way in which the engine uses the protocol. */
    static final String VERSION = "1";

    /** The most bytes in one message. */
    static final int LARGEST_MESSAGE = 16 << 20;

    private McpJson() {}

    /** Empty unless it is one message of JSON-RPC. */
    static Optional<McpSchema.JSONRPCMessage> read(String text) {
        try {
            return Optional.of(McpSchema.deserializeJsonRpcMessage(MAPPER, text));
        } catch (IOException | RuntimeException notAMessage) {
            return Optional.empty();
        }
    }

    static String write(McpSchema.JSONRPCMessage message) {
        return JsonMapper.shared().writeValueAsString(message);
    }
}
