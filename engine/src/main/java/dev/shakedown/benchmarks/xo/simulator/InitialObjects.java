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
        JsonNode cpus = RpcJson.object("cores", hardware.cores(), "sockets", 1);
        world.add(
                "pool",
                world.pool,
                RpcJson.object(
                        "name_label",
                        XoNames.POOL,
                        "name_description",
                        "",
                        "master",
                        world.host,
                        "default_SR",
                        storage,
                        "cpus",
                        cpus,
                        "tags",
                        List.of()));
        world.add(
                "host",
                world.host,
                RpcJson.object("name_label", "xcp-01", "power_state", "Running", "cpus", cpus, "tags", List.of()));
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
                RpcJson.object(
                        "name_label",
                        name,
                        "SR_type",
                        type,
                        "$container",
                        world.host,
                        "size",
                        size,
                        "tags",
                        List.of())));
    }

    private static ObjectNode template(SimulatedWorld world, String name, String id) {
        ObjectNode template = RpcJson.object(
                "name_label",
                name,
                "name_description",
                "",
                "power_state",
                "Halted",
                "CPUs",
                RpcJson.object("number", 1L, "max", 1L),
                "boot",
                RpcJson.object("firmware", "bios", "order", "cdn"),
                "template_info",
                RpcJson.object("disks", List.of()),
                "virtualizationMode",
                "hvm",
                "vga",
                "std",
                "videoram",
                8L,
                "startDelay",
                0L,
                "high_availability",
                "",
                "auto_poweron",
                false,
                "expNestedHvm",
                false,
                "secureBoot",
                false,
                "blockedOperations",
                Map.of(),
                "xenStoreData",
                Map.of(),
                "tags",
                List.of());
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
