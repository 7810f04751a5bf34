package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcObject;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The server's objects at one moment, in the words that checks use. */
final class XoInventory {
    private final Map<String, List<JsonNode>> byType = new HashMap<>();
    private final Map<String, JsonNode> byId = new HashMap<>();
    private final XoCallObserver observer;

    XoInventory(XoRpcApi api, XoCallObserver observer) throws InterruptedException {
        this.observer = observer;
        for (JsonNode object : api.call("xo.getAllObjects", RpcJson.object())) {
            byType.computeIfAbsent(RpcJson.text(object, "type"), unused -> new ArrayList<>())
                    .add(object);
            byId.put(RpcJson.id(object), object);
        }
    }

    static double gib(long bytes) {
        return (double) bytes / RpcJson.GIB;
    }

    List<ObjectNode> vms() {
        return named("VM").map(this::vm).toList();
    }

    List<RpcObject> hosts() {
        return named("host")
                .map(host -> {
                    long size = RpcJson.number(host, "/memory/size");
                    long used = RpcJson.number(host, "/memory/usage");
                    return RpcJson.object("name", RpcJson.name(host))
                            .and("uuid", RpcJson.id(host))
                            .and("cores", RpcJson.number(host, "/cpus/cores"))
                            .and("memory_bytes", size)
                            .and("memory_gib", gib(size))
                            .and("used_gib", gib(used))
                            .and("free_gib", gib(size - used));
                })
                .toList();
    }

    List<RpcObject> networks() {
        return named("network")
                .map(network -> RpcJson.object("name", RpcJson.name(network))
                        .and("uuid", RpcJson.id(network))
                        .and("vlan", vlan(network))
                        .and("mtu", RpcJson.number(network, "/MTU")))
                .toList();
    }

    private ObjectNode vm(JsonNode vm) {
        long memory = RpcJson.number(vm, "/memory/dynamic/1");
        long minimum = RpcJson.number(vm, "/memory/dynamic/0");
        JsonNode creation = observer.creation(RpcJson.id(vm));
        return RpcJson.object("name", RpcJson.name(vm))
                .and("uuid", RpcJson.id(vm))
                .and("description", RpcJson.text(vm, "name_description"))
                .and(
                        "template",
                        RpcJson.name(object(
                                RpcJson.text(creation.has("template") ? creation : vm.path("creation"), "template"))))
                .and("power_state", RpcJson.text(vm, "power_state"))
                .and("started_at", RpcJson.number(vm, "/startTime"))
                .and("cpus", RpcJson.number(vm, "/CPUs/number"))
                .and("memory_bytes", memory)
                .and("memory_gib", gib(memory))
                .and("memory_min_bytes", minimum)
                .and("memory_min_gib", gib(minimum))
                .and("memory_static_max_bytes", RpcJson.number(vm, "/memory/static/1"))
                .and("firmware", RpcJson.text(vm.path("boot"), "firmware"))
                .and("auto_poweron", RpcJson.flag(vm, "auto_poweron"))
                .and("high_availability", RpcJson.text(vm, "high_availability"))
                .and(
                        "blocked_operations",
                        new TreeSet<>(vm.path("blockedOperations").propertyNames()))
                .and(
                        "advanced",
                        RpcJson.object("affinity_host", RpcJson.name(object(RpcJson.text(vm, "affinityHost"))))
                                .and("nested_virtualization", RpcJson.flag(vm, "expNestedHvm"))
                                .and("secure_boot", RpcJson.flag(vm, "secureBoot"))
                                .and("start_delay", RpcJson.number(vm, "/startDelay"))
                                .and("vga", RpcJson.text(vm, "vga"))
                                .and("video_memory_mib", RpcJson.number(vm, "/videoram")))
                .and("tags", new TreeSet<>(RpcJson.texts(vm, "tags")))
                .and(
                        "disks",
                        parts("VBD", "VM", vm, "position")
                                .filter(drive -> !RpcJson.flag(drive, "is_cd_drive"))
                                .map(this::disk)
                                .filter(disk -> !RpcJson.text(disk, "name").equals(XoNames.CLOUD_DRIVE))
                                .toList())
                .and(
                        "networks",
                        parts("VIF", "$VM", vm, "device").map(this::card).toList())
                .and(
                        "addresses",
                        vm.path("addresses")
                                .valueStream()
                                .map(JsonNode::asString)
                                .sorted()
                                .toList())
                .and("cloud_config", RpcJson.text(creation, "cloudConfig"))
                .and("cloud_network_config", RpcJson.text(creation, "networkConfig"));
    }

    private ObjectNode disk(JsonNode drive) {
        JsonNode disk = object(RpcJson.text(drive, "VDI"));
        long size = RpcJson.number(disk, "/size");
        return RpcJson.object("name", RpcJson.name(disk))
                .and("uuid", RpcJson.id(disk))
                .and("description", RpcJson.text(disk, "name_description"))
                .and("size_bytes", size)
                .and("size_gib", gib(size))
                .and("storage", RpcJson.name(object(RpcJson.text(disk, "$SR"))))
                .and("attached", RpcJson.flag(drive, "attached"));
    }

    private ObjectNode card(JsonNode card) {
        JsonNode network = object(RpcJson.text(card, "$network"));
        return RpcJson.object("name", RpcJson.name(network))
                .and("vlan", vlan(network))
                .and("mac", RpcJson.text(card, "MAC"))
                .and("attached", RpcJson.flag(card, "attached"));
    }

    private long vlan(JsonNode network) {
        return Math.max(
                0,
                parts("PIF", "$network", network, "device")
                        .mapToLong(port -> RpcJson.number(port, "/vlan"))
                        .max()
                        .orElse(0));
    }

    /** @param order a field that holds a number as text */
    private Stream<JsonNode> parts(String type, String reference, JsonNode whole, String order) {
        return byType.getOrDefault(type, List.of()).stream()
                .filter(part -> RpcJson.text(part, reference).equals(RpcJson.id(whole)))
                .sorted(Comparator.comparing(
                        part -> RpcJson.text(part, order),
                        Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())));
    }

    private Stream<JsonNode> named(String type) {
        return byType.getOrDefault(type, List.of()).stream()
                .sorted(Comparator.comparing(RpcJson::name).thenComparing(RpcJson::id));
    }

    private JsonNode object(String id) {
        return byId.getOrDefault(id, RpcJson.object());
    }
}
