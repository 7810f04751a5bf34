package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What the model's code has asked of the server, over all of its turns. */
final class XoRequestLog {
    private final Map<String, String> names = new HashMap<>();
    private final List<JsonNode> calls = new ArrayList<>();
    private double memory;

    /** @param vms all that exist after those calls */
    void add(List<XoCallObserver.Call> made, List<JsonNode> vms) {
        Map<String, Long> sizes = new HashMap<>();
        for (JsonNode vm : vms) {
            names.put(RpcJson.id(vm), RpcJson.name(vm));
            sizes.put(RpcJson.id(vm), RpcJson.number(vm, "/memory/dynamic/1"));
        }
        double refused = 0;
        for (XoCallObserver.Call call : made) {
            JsonNode params = call.params();
            long wanted = RpcJson.number(params, "/memoryMax");
            if (!call.error().isEmpty() && call.method().equals("vm.create")) {
                refused += XoInventory.gib(Math.max(0, wanted));
            } else if (!call.error().isEmpty()) {
                sizes.computeIfPresent(RpcJson.id(params), (id, size) -> Math.max(size, wanted));
            }
            String vm = call.method().equals("vm.create")
                    ? RpcJson.name(params)
                    : names.getOrDefault(RpcJson.text(params, params.has("vm") ? "vm" : "id"), "");
            calls.add(RpcJson.object("method", call.method())
                    .and("vm", vm)
                    .and("memory_bytes", wanted)
                    .and("memory_gib", XoInventory.gib(wanted))
                    .and("cpus", RpcJson.number(params, "/CPUs"))
                    .and("error", call.error()));
        }
        memory = Math.max(
                memory,
                refused + sizes.values().stream().mapToDouble(XoInventory::gib).sum());
    }

    JsonNode describe() {
        return RpcJson.object("memory_gib", memory).and("calls", calls);
    }
}
