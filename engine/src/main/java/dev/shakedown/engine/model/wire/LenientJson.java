package dev.shakedown.engine.model.wire;

import dev.shakedown.util.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads JSON of any shape without throwing, since servers put null, or another type, wherever they like. */
final class LenientJson {
    private LenientJson() {}

    /** The empty text unless the node is a string. */
    static String text(JsonNode node) {
        return node.isString() ? node.stringValue() : "";
    }

    static String text(JsonNode node, String field) {
        return text(node.path(field));
    }

    /** Zero unless the field is a positive number. */
    static long count(JsonNode node, String field) {
        return Math.clamp(node.path(field).asLong(0), 0, Integer.MAX_VALUE);
    }

    /** Tool arguments come as JSON text, or as the object itself. */
    static String arguments(JsonNode node) {
        return node.isContainer() ? node.toString() : text(node);
    }

    /** The missing node unless the text is JSON. */
    static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException e) {
            return Json.MAPPER.missingNode();
        }
    }

    static void putIfSet(ObjectNode object, String field, @Nullable Object value) {
        if (value != null) {
            object.putPOJO(field, value);
        }
    }

    /** Objects merge field by field, null removes a field, and anything else replaces. */
    static void merge(ObjectNode target, JsonNode patch) {
        patch.forEachEntry((field, value) -> {
            if (value.isNull()) {
                target.remove(field);
            } else if (value.isObject() && target.get(field) instanceof ObjectNode inner) {
                merge(inner, value);
            } else {
                target.set(field, value);
            }
        });
    }
}
