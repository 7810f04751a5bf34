package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts and stops VMs. A change is complete when its call returns, so that the provider never has to poll. */
record SimulatedPower(SimulatedWorld world) {
    static boolean isHalted(JsonNode vm) {
        return RpcJson.text(vm, "power_state").equals("Halted");
    }

    static void require(JsonNode vm, String expected) {
        String actual = RpcJson.text(vm, "power_state").toLowerCase(Locale.ROOT);
        if (!actual.equals(expected)) {
            throw new RpcError(
                    13,
                    "VM state is " + actual + " but should be " + expected,
                    RpcJson.object("objectId", RpcJson.id(vm))
                            .and("expected", expected)
                            .and("actual", actual));
        }
    }

    static void requireUnblocked(JsonNode vm, String operation) {
        if (vm.path("blockedOperations").has(operation)) {
            throw RpcError.forbidden(operation + " is blocked", RpcJson.text(vm.path("blockedOperations"), operation));
        }
    }

    /** It also wakes a VM that is paused or suspended. */
    void start(ObjectNode vm) {
        if (RpcJson.text(vm, "power_state").equals("Running")) {
            require(vm, "halted");
        }
        requireUnblocked(vm, "start");
        if (!hasRoomFor(vm) || RpcJson.number(vm, "/CPUs/max") > world.hardware.cores()) {
            throw RpcError.noHosts();
        }
        Set<String> taken = world.all("VIF").stream()
                .filter(card -> RpcJson.flag(card, "attached")
                        && !RpcJson.text(card, "$VM").equals(RpcJson.id(vm)))
                .map(card -> RpcJson.text(card, "MAC"))
                .collect(Collectors.toSet());
        if (world.referring("VIF", "$VM", vm).stream().anyMatch(card -> taken.contains(RpcJson.text(card, "MAC")))) {
            throw new RpcError(
                    21,
                    "operation failed",
                    RpcJson.object("objectId", RpcJson.id(vm)).and("code", "DUPLICATED_MAC_ADDRESS"));
        }
        if (isHalted(vm)) {
            vm.put("startTime", world.tick());
        }
        enter(vm, "Running");
    }

    void stop(ObjectNode vm, boolean force) {
        if (!force || isHalted(vm)) {
            require(vm, "running");
        }
        requireUnblocked(vm, force ? "hard_shutdown" : "clean_shutdown");
        vm.remove("startTime");
        enter(vm, "Halted");
    }

    /** @param state {@code Paused} or {@code Suspended} */
    void hold(ObjectNode vm, String state) {
        require(vm, "running");
        enter(vm, state);
    }

    /** Only dynamic minimums count, since the other VMs can be squeezed down to theirs. */
    boolean hasRoomFor(JsonNode vm) {
        long others = world.all("VM").stream()
                .filter(other -> RpcJson.isResident(other) && !RpcJson.id(other).equals(RpcJson.id(vm)))
                .mapToLong(other -> MemoryLimits.of(other).minimum())
                .sum();
        return MemoryLimits.of(vm).minimum() <= world.hardware.memory() - others;
    }

    private void enter(ObjectNode vm, String state) {
        vm.put("power_state", state);
        boolean resident = RpcJson.isResident(vm);
        for (String sign : List.of("pvDriversDetected", "managementAgentDetected")) {
            if (resident) {
                vm.put(sign, true);
            } else {
                vm.remove(sign);
            }
        }
        MemoryLimits.of(vm).writeTo(vm);
        world.referring("VIF", "$VM", vm).forEach(card -> card.put("attached", resident));
        world.referring("VBD", "VM", vm).forEach(drive -> drive.put("attached", resident));
    }
}
