package dev.shakedown.benchmarks.xo.rpc;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Xen Orchestra's methods, once signed in. Calls block, and may come from many threads at once. */
@FunctionalInterface
public interface XoRpcApi {
    /** @throws RpcError when the server refuses */
    JsonNode call(String method, JsonNode params) throws InterruptedException;

    /** The objects of one type, such as {@code VM}. */
    default List<JsonNode> objects(String type) throws InterruptedException {
        return List.copyOf(call("xo.getAllObjects", RpcJson.object("filter", Map.of("type", type)))
                .values());
    }
}
