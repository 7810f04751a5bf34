package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Networks, their ports on the host (PIF) and the VMs' cards (VIF). */
record SimulatedNetworks(SimulatedWorld world) {
    private static final int MOST_CARDS = 7;
    private static final Pattern MAC = Pattern.compile("\\p{XDigit}{2}(:\\p{XDigit}{2}){5}");

    ObjectNode add(String name, String description, long mtu) {
        String id = world.newId("network " + name);
        return world.add(
                "network",
                id,
                RpcJson.object("name_label", name)
                        .and("name_description", description)
                        .and("bridge", "xapi" + Math.floorMod(id.hashCode(), 1000))
                        .and("MTU", mtu)
                        .and("automatic", false)
                        .and("defaultIsLocked", false)
                        .and("nbd", false)
                        .and("insecureNbd", false)
                        .and("tags", List.of()));
    }

    void plug(JsonNode network, String device, long vlan) {
        world.add(
                "PIF",
                world.newId("PIF " + RpcJson.id(network)),
                RpcJson.object("device", device)
                        .and("vlan", vlan)
                        .and("$host", world.host)
                        .and("$network", RpcJson.id(network))
                        .and("attached", true)
                        .and("physical", vlan < 0));
    }

    String create(RpcParameters params) {
        world.get("pool", params.text("pool"));
        ObjectNode network = add(
                params.text("name"),
                RpcJson.text(params.json(), "description"),
                params.has("mtu") ? params.number("mtu", 68) : 1500);
        network.put("nbd", params.flag("nbd"));
        if (params.has("pif")) {
            String device = RpcJson.text(world.get("PIF", params.text("pif")), "device");
            long vlan = params.has("vlan") ? params.number("vlan", 0) : 0;
            if (vlan > 4094) {
                throw RpcError.unmapped("VLAN_TAG_INVALID(" + vlan + ")");
            }
            if (world.all("PIF").stream().anyMatch(port -> RpcJson.number(port, "/vlan") == vlan)) {
                throw RpcError.unmapped("PIF_VLAN_EXISTS(" + device + ")");
            }
            plug(network, device, vlan);
        }
        return RpcJson.id(network);
    }

    void set(ObjectNode network, RpcParameters params) {
        SimulatedDisks.rename(network, params);
        Stream.of("automatic", "defaultIsLocked", "nbd")
                .filter(params::has)
                .forEach(key -> network.put(key, params.flag(key)));
    }

    void delete(JsonNode network) {
        List<ObjectNode> ports = world.referring("PIF", "$network", network);
        List<ObjectNode> cards = world.referring("VIF", "$network", network);
        if (ports.stream().anyMatch(port -> RpcJson.flag(port, "physical"))) {
            throw RpcError.unmapped("NETWORK_CONTAINS_PIF()");
        }
        if (cards.stream().anyMatch(card -> RpcJson.flag(card, "attached"))) {
            throw RpcError.unmapped("NETWORK_CONTAINS_VIF()");
        }
        ports.forEach(world::remove);
        cards.forEach(world::remove);
        world.remove(network);
    }

    String addCard(JsonNode vm, JsonNode network, RpcParameters params) {
        Set<String> taken = world.referring("VIF", "$VM", vm).stream()
                .map(card -> RpcJson.text(card, "device"))
                .collect(Collectors.toSet());
        String device = IntStream.range(0, MOST_CARDS)
                .mapToObj(Integer::toString)
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow(() -> RpcError.unmapped("no free device"));
        String id = world.newId("VIF " + RpcJson.id(vm) + device);
        String mac = RpcJson.text(params.json(), "mac").toLowerCase(Locale.ROOT);
        if (mac.isEmpty()) {
            mac = "02:" + HexFormat.ofDelimiter(":").formatHex(HexFormat.of().parseHex(id.substring(id.length() - 10)));
        } else if (!MAC.matcher(mac).matches()) {
            throw RpcError.unmapped("MAC_INVALID(" + mac + ")");
        }
        world.add(
                "VIF",
                id,
                RpcJson.object("$VM", RpcJson.id(vm))
                        .and("$network", RpcJson.id(network))
                        .and("device", device)
                        .and("MAC", mac)
                        .and("attached", RpcJson.isResident(vm)));
        return id;
    }
}
