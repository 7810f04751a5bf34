package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Fills in the fields that follow from other objects, after every change. */
final class DerivedFields {
    private DerivedFields() {}

    static void update(SimulatedWorld world) {
        list(world, "VM", "$VBDs", "VBD", "VM");
        list(world, "VM-template", "$VBDs", "VBD", "VM");
        list(world, "VDI", "$VBDs", "VBD", "VDI");
        list(world, "VM", "VIFs", "VIF", "$VM");
        list(world, "network", "PIFs", "PIF", "$network");
        for (ObjectNode repository : world.all("SR")) {
            long usage = world.referring("VDI", "$SR", repository).stream()
                    .mapToLong(disk -> RpcJson.number(disk, "/size"))
                    .sum();
            repository
                    .put("usage", usage)
                    .put("physical_usage", Math.min(usage / 10, RpcJson.number(repository, "/size")));
        }
        world.all("VM").forEach(vm -> addresses(world, vm));
        balloon(world);
    }

    private static void list(SimulatedWorld world, String type, String field, String childType, String reference) {
        Map<String, List<String>> children = world.all(childType).stream()
                .collect(Collectors.groupingBy(
                        child -> RpcJson.text(child, reference), Collectors.mapping(RpcJson::id, Collectors.toList())));
        world.all(type)
                .forEach(parent ->
                        parent.set(field, RpcJson.tree(children.getOrDefault(RpcJson.id(parent), List.of()))));
    }

    /** Guests get an address at once: in 192.168.0.0/16, or on VLAN n in 10.(n / 256).(n % 256).0/24. */
    private static void addresses(SimulatedWorld world, ObjectNode vm) {
        ObjectNode addresses = vm.putObject("addresses");
        vm.remove("mainIpAddress");
        for (String id : RpcJson.texts(vm, "VIFs")) {
            ObjectNode card = world.get("VIF", id);
            if (RpcJson.flag(card, "attached")) {
                long vlan = RpcJson.texts(world.get("network", RpcJson.text(card, "$network")), "PIFs").stream()
                        .mapToLong(pif -> RpcJson.number(world.get("PIF", pif), "/vlan"))
                        .max()
                        .orElse(-1);
                int draw = Math.floorMod(id.hashCode(), 240 * 256);
                String address = (vlan > 0 ? "10." + vlan / 256 + "." + vlan % 256 : "192.168." + draw / 240) + "."
                        + (10 + draw % 240);
                addresses.put(RpcJson.text(card, "device") + "/ipv4/0", address);
                vm.putIfAbsent("mainIpAddress", RpcJson.tree(address));
            }
        }
    }

    /** When the maximums do not fit, every VM gives up the same share of its dynamic range. */
    private static void balloon(SimulatedWorld world) {
        List<ObjectNode> resident =
                world.all("VM").stream().filter(RpcJson::isResident).toList();
        double least = resident.stream()
                .mapToDouble(vm -> (double) MemoryLimits.of(vm).minimum())
                .sum();
        double most = resident.stream()
                .mapToDouble(vm -> (double) MemoryLimits.of(vm).maximum())
                .sum();
        double share = most <= (double) world.hardware.memory()
                ? 1
                : ((double) world.hardware.memory() - least) / (most - least);
        long usage = SimulatedHardware.CONTROL_DOMAIN;
        for (ObjectNode vm : resident) {
            MemoryLimits memory = MemoryLimits.of(vm);
            long size = memory.minimum() + (long) (share * (double) (memory.maximum() - memory.minimum()));
            vm.withObjectProperty("memory").put("size", size);
            usage += size;
        }
        world.get("host", world.host)
                .set(
                        "memory",
                        RpcJson.object("size", SimulatedHardware.CONTROL_DOMAIN + world.hardware.memory())
                                .and("usage", usage));
    }
}
