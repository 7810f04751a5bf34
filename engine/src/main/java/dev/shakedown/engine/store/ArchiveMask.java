package dev.shakedown.engine.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import io.vertx.core.buffer.Buffer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes secrets out of what goes into an archive, and counts the values that held one. */
final class ArchiveMask {
    private final Secrets secrets;
    private long masked;

    ArchiveMask(Secrets secrets) {
        this.secrets = secrets;
    }

    long masked() {
        return masked;
    }

    String text(String text) {
        String clean = secrets.mask(text);
        masked += clean.equals(text) ? 0 : 1;
        return clean;
    }

    byte[] bytes(byte[] bytes) {
        return text(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1);
    }

    /** Only strings change, so it stays JSON even if a number reads like a secret. */
    String json(String json) {
        if (secrets.mask(json).equals(json)) {
            return json;
        }
        JsonNode clean = tree(JsonDocuments.read(Buffer.buffer(json)));
        return JsonDocuments.write(out -> out.writePOJO(clean)).toString(UTF_8);
    }

    private JsonNode tree(JsonNode node) {
        if (node.isObject()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            node.forEachEntry((name, value) -> object.set(text(name), tree(value)));
            return object;
        }
        if (node.isArray()) {
            ArrayNode array = Json.MAPPER.createArrayNode();
            node.forEach(value -> array.add(tree(value)));
            return array;
        }
        return node.isString() ? StringNode.valueOf(text(node.stringValue())) : node;
    }
}
