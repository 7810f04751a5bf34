package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one trial can see: its own objects, and the configured ones under the names that every trial is told.
 *
 * @param made whether the trial made the VM or network with that id
 */
record VisibleXoObjects(XoRpcApi server, BaseResources base, OwnershipMark mark, Predicate<String> made) {
    /** Of objects that are not the trial's own, only what the provider reads. */
    private static final List<String> SHARED_FIELDS = List.of(
            "id",
            "uuid",
            "type",
            "$pool",
            "$poolId",
            "$container",
            "$host",
            "$network",
            "$VBDs",
            "name_label",
            "master",
            "cpus",
            "memory",
            "CPUs",
            "boot",
            "template_info",
            "SR_type",
            "size",
            "usage",
            "physical_usage",
            "bridge",
            "MTU",
            "PIFs",
            "vlan",
            "attached");

    /** What the trial may refer to. */
    List<JsonNode> visible(String type) throws InterruptedException {
        return switch (type) {
            case "pool" ->
                renamed(type, base.pool(), XoNames.POOL).stream()
                        .<JsonNode>map(pool -> ((ObjectNode) pool).put("default_SR", base.storage()))
                        .toList();
            case "VM-template" -> renamed(type, base.template(), XoNames.TEMPLATE);
            case "SR" -> renamed(type, base.storage(), XoNames.STORAGE);
            case "host" ->
                base.objects(server, type).stream()
                        .<JsonNode>map(VisibleXoObjects::shared)
                        .toList();
            case "network" ->
                Stream.concat(renamed(type, base.network(), XoNames.NETWORK).stream(), owned(type).stream())
                        .toList();
            case "PIF" ->
                where(type, this::isOurPort).stream()
                        .<JsonNode>map(port -> shared(port).put("device", "eth0"))
                        .toList();
            case "VBD", "VDI" -> storage(type, vm -> made.test(vm) || vm.equals(base.template()));
            default -> owned(type);
        };
    }

    /** What the trial may change. */
    List<JsonNode> owned(String type) throws InterruptedException {
        return switch (type) {
            case "VM" ->
                where(type, vm -> made.test(RpcJson.id(vm))).stream()
                        .<JsonNode>map(vm -> ((ObjectNode) vm)
                                .set(
                                        "tags",
                                        RpcJson.tree(RpcJson.texts(vm, "tags").stream()
                                                .filter(tag -> !OwnershipMark.isReserved(tag))
                                                .toList())))
                        .toList();
            case "network" ->
                unmarked(where(type, network -> made.test(RpcJson.id(network))).stream(), "name_description");
            case "cloudConfig" ->
                unmarked(
                        server.call("cloudConfig.getAll", RpcJson.object())
                                .valueStream()
                                .filter(config -> mark.ends(RpcJson.text(config, "name"))),
                        "name");
            case "VIF" -> where(type, card -> made.test(RpcJson.text(card, "$VM")));
            case "VBD", "VDI" -> storage(type, made);
            default -> List.of();
        };
    }

    private List<JsonNode> storage(String type, Predicate<String> machines) throws InterruptedException {
        List<JsonNode> drives = where("VBD", drive -> machines.test(RpcJson.text(drive, "VM")));
        if (type.equals("VBD")) {
            return drives;
        }
        // A CD that came with the template is shared with other VMs.
        Set<String> disks = drives.stream()
                .filter(drive -> machines.test(base.template()) || !RpcJson.flag(drive, "is_cd_drive"))
                .map(drive -> RpcJson.text(drive, "VDI"))
                .collect(Collectors.toSet());
        return where("VDI", disk -> disks.contains(RpcJson.id(disk)));
    }

    /** The untagged port is what a new VLAN is built on. */
    private boolean isOurPort(JsonNode port) {
        String network = RpcJson.text(port, "$network");
        return network.equals(base.network())
                || made.test(network)
                || (RpcJson.text(port, "device").equals(base.device()) && RpcJson.number(port, "/vlan") < 0);
    }

    private List<JsonNode> renamed(String type, String id, String name) throws InterruptedException {
        return where(type, object -> RpcJson.id(object).equals(id)).stream()
                .<JsonNode>map(object -> shared(object).put("name_label", name))
                .toList();
    }

    private List<JsonNode> unmarked(Stream<JsonNode> objects, String field) {
        return objects.<JsonNode>map(
                        object -> ((ObjectNode) object).put(field, mark.strip(RpcJson.text(object, field))))
                .toList();
    }

    private List<JsonNode> where(String type, Predicate<JsonNode> test) throws InterruptedException {
        return base.objects(server, type).stream().filter(test).toList();
    }

    private static ObjectNode shared(JsonNode object) {
        return ((ObjectNode) object).retain(SHARED_FIELDS);
    }
}
