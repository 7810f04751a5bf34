package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a task's {@code environment} says about its world. Networks, VMs and drift are plain JSON, since their values may
 * hold placeholders.
 *
 * @param quota the bytes of memory that a trial claims on a real server
 * @param uses the provider's resources, without their prefix, that a solution may need
 * @param cloudInit whether cloud-init reads what each VM was given
 */
record XoOptions(
        SimulatedHardware hardware,
        long quota,
        Set<String> uses,
        boolean cloudInit,
        List<@Nullable Object> networks,
        List<@Nullable Object> vms,
        List<@Nullable Object> drift,
        List<@Nullable Object> laterDrift) {
    static final List<String> KEYS = List.of(
            "memory_gib",
            "quota_gib",
            "cores",
            "storage_gib",
            "template_memory_min_gib",
            "uses",
            "cloud_init",
            "networks",
            "vms",
            "drift",
            "later_drift");

    private static final Map<String, String> RESOURCES = Stream.of(
                    "vm", "network", "cloud_config", "vdi", "bonded_network", "acl", "resource_set", "user")
            .collect(Collectors.toMap(name -> name, name -> name));
    private static final int MOST = 1 << 16;

    static XoOptions read(InputNode options) {
        // Either would let code reach the world other than through the provider's one apply.
        if (options.get("allow").texts().contains("provisioners")) {
            options.get("allow").problem("an xo environment cannot allow provisioners");
        }
        if (options.get("scenarios").isPresent()) {
            options.get("scenarios").problem("an xo environment has one world, so it cannot have scenarios");
        }
        SimulatedHardware usual = SimulatedHardware.DEFAULT;
        long memory = bytes(options.get("memory_gib"), MOST, usual.memory());
        Set<String> uses = new TreeSet<>(Set.of("vm"));
        options.get("uses")
                .list()
                .forEach(item -> item.choice("resource", RESOURCES).ifPresent(uses::add));
        return new XoOptions(
                new SimulatedHardware(
                        memory,
                        options.get("cores").integer(1, MOST).orElse(usual.cores()),
                        options.get("storage_gib")
                                .integer(10, MOST)
                                .map(size -> size * RpcJson.GIB)
                                .orElse(usual.storage()),
                        bytes(
                                options.get("template_memory_min_gib"),
                                (int) (SimulatedHardware.TEMPLATE_MEMORY / RpcJson.GIB),
                                usual.templateMinimum())),
                bytes(options.get("quota_gib"), (int) (memory / RpcJson.GIB), memory),
                uses,
                options.get("cloud_init").flag().orElse(false),
                items(options.get("networks"), "name", "vlan"),
                items(
                        options.get("vms"),
                        "name",
                        "memory_gib",
                        "cpus",
                        "disk_gib",
                        "disk_name",
                        "network",
                        "description",
                        "tags",
                        "power_state",
                        "paused",
                        "reveal_id"),
                items(
                        options.get("drift"),
                        "vm",
                        "name",
                        "memory_gib",
                        "cpus",
                        "description",
                        "tags",
                        "power_state",
                        "delete"),
                items(
                        options.get("later_drift"),
                        "vm",
                        "name",
                        "memory_gib",
                        "cpus",
                        "description",
                        "tags",
                        "power_state",
                        "disk_gib",
                        "disk_name",
                        "remove_cards"));
    }

    boolean needsNetworks() {
        return !networks.isEmpty() || uses.contains("network");
    }

    private static long bytes(InputNode gib, int most, long otherwise) {
        return gib.integer(1, most).map(size -> size * RpcJson.GIB).orElse(otherwise);
    }

    /** @param keys the first of them is required */
    private static List<@Nullable Object> items(InputNode list, String... keys) {
        List<@Nullable Object> items = new ArrayList<>();
        for (InputNode item : list.list()) {
            item.allow(keys).get(keys[0]).required();
            item.entries().forEach(XoOptions::check);
            items.add(item.value());
        }
        return items;
    }

    private static void check(String key, InputNode value) {
        if (value.value() instanceof String text
                && Placeholders.PATTERN.matcher(text).matches()
                && !key.equals("tags")) {
            return;
        }
        switch (key) {
            case "memory_gib" ->
                value.number()
                        .filter(gib -> gib.doubleValue() < 0.25 || gib.doubleValue() > MOST)
                        .ifPresent(gib -> value.problem("memory_gib must be from 0.25 to " + MOST));
            case "cpus", "disk_gib" -> value.integer(1, MOST);
            case "vlan" -> value.integer(1, 4094);
            case "paused", "reveal_id", "delete", "remove_cards" -> value.flag();
            case "power_state" -> value.choice("power state", Map.of("Running", true, "Halted", false));
            case "tags" -> value.texts();
            default -> value.text();
        }
    }
}
