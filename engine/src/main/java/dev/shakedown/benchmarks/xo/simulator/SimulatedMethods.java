package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every method that changes the world. */
record SimulatedMethods(SimulatedWorld world) {
    /** Cloud configurations are kept with the objects, but {@code xo.getAllObjects} does not show them. */
    static final String CLOUD_CONFIG = "cloudConfig";

    JsonNode call(String method, RpcParameters params) {
        return switch (method) {
            case "vm.create" -> RpcJson.tree(new SimulatedMachines(world).create(params));
            case "vm.createInterface" ->
                RpcJson.tree(new SimulatedNetworks(world)
                        .addCard(
                                world.get("VM", params.text("vm")),
                                world.get("network", params.text("network")),
                                params));
            case "disk.create" ->
                new SimulatedDisks(world)
                        .create(
                                world.get("VM", params.text("vm")),
                                params.text("sr"),
                                params.text("name"),
                                params.number("size", 1))
                        .path("id");
            case "network.create" -> RpcJson.tree(new SimulatedNetworks(world).create(params));
            default -> {
                perform(method, params);
                yield RpcJson.DONE;
            }
        };
    }

    private void perform(String method, RpcParameters params) {
        SimulatedPower power = new SimulatedPower(world);
        SimulatedDisks disks = new SimulatedDisks(world);
        SimulatedNetworks networks = new SimulatedNetworks(world);
        Function<String, ObjectNode> the = type -> world.get(type, params.text("id"));
        switch (method) {
            case "vm.set" -> new MachineSettings(world).apply(the.apply("VM"), params);
            case "vm.delete" -> new SimulatedMachines(world).delete(the.apply("VM"));
            case "vm.start" -> power.start(the.apply("VM"));
            case "vm.stop" -> power.stop(the.apply("VM"), params.flag("force"));
            case "vm.pause" -> power.hold(the.apply("VM"), "Paused");
            case "vm.suspend" -> power.hold(the.apply("VM"), "Suspended");
            case "vm.insertCd" -> disks.insert(the.apply("VM"), params.text("cd_id"));
            case "vm.ejectCd" -> disks.eject(the.apply("VM"));
            case "vdi.set" -> disks.set(the.apply("VDI"), params);
            case "vdi.delete" -> disks.delete(the.apply("VDI"));
            case "vbd.connect", "vbd.disconnect" -> plug(the.apply("VBD"), "VM", method.equals("vbd.connect"));
            case "vif.connect", "vif.disconnect" -> plug(the.apply("VIF"), "$VM", method.equals("vif.connect"));
            case "vif.delete" -> world.remove(the.apply("VIF"));
            case "network.set" -> networks.set(the.apply("network"), params);
            case "network.delete" -> networks.delete(the.apply("network"));
            case "tag.add", "tag.remove" ->
                SimulatedMachines.tag(
                        world.find(params.text("id")).orElseThrow(() -> RpcError.noSuch("object", params.text("id"))),
                        params.text("tag"),
                        method.equals("tag.add"));
            case "cloudConfig.create" ->
                world.add(
                        CLOUD_CONFIG,
                        world.newId("cloud " + params.text("name")),
                        RpcJson.object("name", params.text("name")).and("template", params.text("template")));
            case "cloudConfig.delete" -> world.remove(the.apply(CLOUD_CONFIG));
            default -> throw RpcError.missing(method);
        }
    }

    private void plug(ObjectNode device, String owner, boolean attached) {
        if (attached) {
            SimulatedPower.require(world.get("VM", RpcJson.text(device, owner)), "running");
        }
        device.put("attached", attached);
    }
}
