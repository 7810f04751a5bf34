package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/** Makes and removes VMs. */
record SimulatedMachines(SimulatedWorld world) {
    private static final long CLOUD_DRIVE_SIZE = 10 << 20;

    /** Nothing here looks at free memory: a halted VM can be of any size. */
    String create(RpcParameters params) {
        ObjectNode template = world.get("VM-template", params.text("template"));
        ObjectNode vm = template.deepCopy();
        vm.remove("template_info");
        vm.put("$container", world.host).set("creation", RpcJson.object("template", RpcJson.text(template, "uuid")));
        world.add("VM", world.newId("VM " + params.text("name_label")), vm);
        new MachineSettings(world).apply(vm, params);
        RpcJson.texts(params.json(), "tags").forEach(tag -> tag(vm, tag, true));

        SimulatedDisks disks = new SimulatedDisks(world);
        disks.copy(template, vm);
        RpcParameters installation = params.object("installation");
        if (installation.has("method")) {
            // What is no known object is taken for the address of a network install.
            world.find(installation.text("repository")).ifPresent(image -> disks.insert(vm, RpcJson.id(image)));
        }
        RpcParameters existing = params.object("existingDisks");
        existing.json().propertyNames().forEach(position -> disks.provide(vm, position, existing.object(position)));
        params.list("VDIs").forEach(disk -> disks.provide(vm, RpcJson.text(disk.json(), "userdevice"), disk));
        SimulatedNetworks networks = new SimulatedNetworks(world);
        params.list("VIFs")
                .forEach(card -> networks.addCard(vm, world.getListed("network", card.text("network")), card));
        if (params.has("cloudConfig") && !params.flag("destroyCloudConfigVdiAfterBoot")) {
            disks.create(
                    vm,
                    RpcJson.text(world.get("pool", world.pool), "default_SR"),
                    XoNames.CLOUD_DRIVE,
                    CLOUD_DRIVE_SIZE);
        }
        if (params.flag("bootAfterCreate")) {
            try {
                new SimulatedPower(world).start(vm);
            } catch (RpcError ignored) {
                // Xen Orchestra starts it in the background, and tells the caller nothing.
            }
        }
        return RpcJson.id(vm);
    }

    void delete(ObjectNode vm) {
        SimulatedPower.requireUnblocked(vm, "destroy");
        for (ObjectNode drive : world.referring("VBD", "VM", vm)) {
            if (!RpcJson.flag(drive, "is_cd_drive")) {
                world.remove(world.get("VDI", RpcJson.text(drive, "VDI")));
            }
            world.remove(drive);
        }
        world.referring("VIF", "$VM", vm).forEach(world::remove);
        world.remove(vm);
    }

    static void tag(ObjectNode object, String tag, boolean present) {
        Set<String> tags = new TreeSet<>(RpcJson.texts(object, "tags"));
        if (present) {
            tags.add(tag);
        } else {
            tags.remove(tag);
        }
        object.set("tags", RpcJson.tree(tags));
    }
}
