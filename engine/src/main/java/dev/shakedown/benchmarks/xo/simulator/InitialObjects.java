package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a new world holds. */
final class InitialObjects {
    private static final long TEMPLATE_DISK = 10 * RpcJson.GIB;

    private InitialObjects() {}

    static SimulatedWorld create(SimulatedHardware hardware, long seed) {
        SimulatedWorld world = new SimulatedWorld(hardware, seed);
        String storage = repository(world, XoNames.STORAGE, "ext", hardware.storage());
        JsonNode cpus = RpcJson.object("cores", hardware.cores()).and("sockets", 1);
        world.add(
                "pool",
                world.pool,
                RpcJson.object("name_label", XoNames.POOL)
                        .and("name_description", "")
                        .and("master", world.host)
                        .and("default_SR", storage)
                        .and("cpus", cpus)
                        .and("tags", List.of()));
        world.add(
                "host",
                world.host,
                RpcJson.object("name_label", "xcp-01")
                        .and("power_state", "Running")
                        .and("cpus", cpus)
                        .and("tags", List.of()));
        SimulatedNetworks networks = new SimulatedNetworks(world);
        networks.plug(networks.add(XoNames.NETWORK, "", 1500).put("bridge", "xenbr0"), "eth0", -1);

        SimulatedDisks disks = new SimulatedDisks(world);
        ObjectNode ubuntu = template(world, XoNames.TEMPLATE, world.newId("template"));
        disks.attach(ubuntu, disks.add(world.newId("image"), storage, "Ubuntu 22.04 root", TEMPLATE_DISK), "0")
                .put("bootable", true);
        String stock = world.newId("stock template");
        template(world, "Other install media", world.pool + "-" + stock).put("uuid", stock);
        disks.add(
                world.newId("iso"),
                repository(world, "ISO Library", "iso", 50 * RpcJson.GIB),
                "ubuntu-22.04.5-live-server-amd64.iso",
                2 * RpcJson.GIB);
        DerivedFields.update(world);
        return world;
    }

    private static String repository(SimulatedWorld world, String name, String type, long size) {
        return RpcJson.id(world.add(
                "SR",
                world.newId("SR " + name),
                RpcJson.object("name_label", name)
                        .and("SR_type", type)
                        .and("$container", world.host)
                        .and("size", size)
                        .and("tags", List.of())));
    }

    private static ObjectNode template(SimulatedWorld world, String name, String id) {
        ObjectNode template = RpcJson.object("name_label", name)
                .and("name_description", "")
                .and("power_state", "Halted")
                .and("CPUs", RpcJson.object("number", 1L).and("max", 1L))
                .and("boot", RpcJson.object("firmware", "bios").and("order", "cdn"))
                .and("template_info", RpcJson.object("disks", List.of()))
                .and("virtualizationMode", "hvm")
                .and("vga", "std")
                .and("videoram", 8L)
                .and("startDelay", 0L)
                .and("high_availability", "")
                .and("auto_poweron", false)
                .and("expNestedHvm", false)
                .and("secureBoot", false)
                .and("blockedOperations", Map.of())
                .and("xenStoreData", Map.of())
                .and("tags", List.of());
        long minimum = world.hardware.templateMinimum();
        new MemoryLimits(
                        Math.min(minimum, RpcJson.GIB / 2),
                        minimum,
                        SimulatedHardware.TEMPLATE_MEMORY,
                        SimulatedHardware.TEMPLATE_MEMORY)
                .writeTo(template);
        return world.add("VM-template", id, template);
    }
}
