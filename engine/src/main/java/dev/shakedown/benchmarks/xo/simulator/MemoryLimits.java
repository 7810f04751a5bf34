package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A VM's four limits, in the order that the hypervisor demands of them. */
record MemoryLimits(long staticMinimum, long minimum, long maximum, long staticMaximum) {
    MemoryLimits {
        if (staticMinimum > minimum || minimum > maximum || maximum > staticMaximum) {
            throw RpcError.unmapped("MEMORY_CONSTRAINT_VIOLATION_ORDER()");
        }
    }

    static MemoryLimits of(JsonNode vm) {
        return new MemoryLimits(
                RpcJson.number(vm, "/memory/static/0"),
                RpcJson.number(vm, "/memory/dynamic/0"),
                RpcJson.number(vm, "/memory/dynamic/1"),
                RpcJson.number(vm, "/memory/static/1"));
    }

    /** {@code memoryMax} moves the other limits only as far as it must, so a small VM keeps its template's static maximum. */
    MemoryLimits edit(RpcParameters params) {
        String key = params.has("memory") ? "memory" : "memoryMax";
        long newMaximum = params.has(key) ? params.number(key, 1) : maximum;
        long newMinimum = params.has("memoryMin") ? params.number("memoryMin", 1) : Math.min(minimum, newMaximum);
        return new MemoryLimits(
                Math.min(staticMinimum, newMinimum),
                newMinimum,
                newMaximum,
                params.has("memoryStaticMax")
                        ? params.number("memoryStaticMax", 1)
                        : Math.max(staticMaximum, newMaximum));
    }

    void writeTo(ObjectNode vm) {
        vm.set(
                "memory",
                RpcJson.object("static", List.of(staticMinimum, staticMaximum))
                        .and("dynamic", List.of(minimum, maximum))
                        .and("size", maximum));
    }
}
