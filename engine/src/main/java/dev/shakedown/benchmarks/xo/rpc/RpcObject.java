package dev.shakedown.benchmarks.xo.rpc;

import dev.shakedown.util.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A JSON object that takes fields of any type, and copies each value into itself. */
public final class RpcObject extends ObjectNode {
    RpcObject() {
        super(Json.MAPPER.getNodeFactory());
    }

    public RpcObject and(String key, @Nullable Object value) {
        set(key, RpcJson.tree(value));
        return this;
    }
}
