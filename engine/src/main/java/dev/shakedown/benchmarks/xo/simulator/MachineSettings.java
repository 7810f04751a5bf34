package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Applies the settings that {@code vm.create} and {@code vm.set} share. */
record MachineSettings(SimulatedWorld world) {
    void apply(ObjectNode vm, RpcParameters params) {
        if (params.has("resourceSet")) {
            throw RpcError.noSuch("resourceSet", params.text("resourceSet"));
        }
        if (params.has("name_label")) {
            vm.put("name_label", params.text("name_label"));
        }
        if (params.has("name_description")) {
            vm.put("name_description", params.anyText("name_description"));
        }
        if (params.has("startDelay")) {
            vm.put("startDelay", params.number("startDelay", 0));
        }
        if (params.has("coresPerSocket")) {
            vm.put("coresPerSocket", params.number("coresPerSocket", 1));
        }
        Stream.of("auto_poweron", "expNestedHvm", "secureBoot")
                .filter(params::has)
                .forEach(key -> vm.put(key, params.flag(key)));
        if (params.flag("auto_poweron")) {
            // As in Xen Orchestra, where turning it off again leaves the pool's setting on.
            world.get("pool", world.pool).put("auto_poweron", true);
        }
        choice(params, "vga", "std", "cirrus").ifPresent(value -> vm.put("vga", value));
        choice(params, "high_availability", "", "best-effort", "restart")
                .ifPresent(value -> vm.put("high_availability", value));
        choice(params, "hvmBootFirmware", "bios", "uefi")
                .ifPresent(value -> vm.withObjectProperty("boot").put("firmware", value));
        merge(vm.withObjectProperty("blockedOperations"), "", params.object("blockedOperations"));
        merge(vm.withObjectProperty("xenStoreData"), "vm-data/", params.object("xenStoreData"));
        videoMemory(vm, params);
        affinity(vm, params);
        processors(vm, params);
        memory(vm, params);
    }

    private static Optional<String> choice(RpcParameters params, String key, String... allowed) {
        if (params.has(key) && !List.of(allowed).contains(params.anyText(key))) {
            throw RpcError.invalid(key, "must be equal to one of the allowed values");
        }
        return params.has(key) ? Optional.of(params.anyText(key)) : Optional.empty();
    }

    /** A null removes its key. Values are kept as text, which is all that the provider can read back. */
    private static void merge(ObjectNode target, String prefix, RpcParameters changes) {
        changes.json().forEachEntry((name, value) -> {
            String key = name.startsWith(prefix) ? name : prefix + name;
            if (value.isNull()) {
                target.remove(key);
            } else {
                target.put(key, value.isString() ? value.stringValue() : value.toString());
            }
        });
    }

    private static void videoMemory(ObjectNode vm, RpcParameters params) {
        if (params.has("videoram")) {
            long size = params.number("videoram", Long.MIN_VALUE);
            if (!Set.of(1L, 2L, 4L, 8L, 16L).contains(size)) {
                throw RpcError.unmapped("videoram must be one of 1, 2, 4, 8, 16");
            }
            vm.put("videoram", size);
        }
    }

    private void affinity(ObjectNode vm, RpcParameters params) {
        if (params.has("affinityHost") && !params.anyText("affinityHost").isEmpty()) {
            vm.put("affinityHost", RpcJson.id(world.getListed("host", params.text("affinityHost"))));
        } else if (params.json().has("affinityHost")) {
            vm.remove("affinityHost");
        }
    }

    private static void processors(ObjectNode vm, RpcParameters params) {
        if (params.has("CPUs")) {
            long number = params.number("CPUs", 1);
            long most = RpcJson.number(vm, "/CPUs/max");
            if (number > most) {
                SimulatedPower.require(vm, "halted");
            }
            vm.set("CPUs", RpcJson.object("number", number).and("max", Math.max(number, most)));
        }
    }

    private void memory(ObjectNode vm, RpcParameters params) {
        MemoryLimits before = MemoryLimits.of(vm);
        MemoryLimits after = before.edit(params);
        if (!SimulatedPower.isHalted(vm) && after.staticMaximum() != before.staticMaximum()) {
            throw RpcError.unmapped("Cannot change memory on running VM");
        }
        after.writeTo(vm);
        if (RpcJson.isResident(vm) && !new SimulatedPower(world).hasRoomFor(vm)) {
            throw RpcError.noHosts();
        }
    }
}
