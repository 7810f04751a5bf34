package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a task's world through the API, so that it is built alike on both targets. */
record WorldBuilder(XoRpcApi api, XoOptions options, Map<String, Object> variables) {
    private static final Duration LONGEST_LISTING_DELAY = Duration.ofMinutes(2);
    private static final long DISK = 20 * RpcJson.GIB;

    /** Before the starting code is applied. */
    void populate() throws InterruptedException {
        for (JsonNode network : filled(options.networks())) {
            addNetwork(network);
        }
        for (JsonNode vm : filled(options.vms())) {
            addVm(vm);
        }
    }

    /** After the starting code is applied. */
    void drift() throws InterruptedException {
        for (JsonNode change : filled(options.drift())) {
            JsonNode vm = named("VM", text(change, "vm"));
            if (RpcJson.flag(change, "delete")) {
                api.call("vm.delete", RpcJson.object("id", RpcJson.id(vm)));
                await(RpcJson.id(vm), "VM", Optional::isEmpty);
            } else {
                alter(vm, change);
            }
        }
    }

    /** Whether there was anything to change. The model may have left no VM of a name, or several. */
    boolean driftLater() throws InterruptedException {
        boolean drifted = false;
        for (JsonNode change : filled(options.laterDrift())) {
            for (JsonNode vm : api.objects("VM")) {
                if (RpcJson.name(vm).equals(text(change, "vm"))) {
                    alter(vm, change);
                    if (RpcJson.flag(change, "remove_cards")) {
                        removeCards(vm);
                    }
                    drifted = true;
                }
            }
        }
        return drifted;
    }

    /** The ids that the model is told, by the VM's name. */
    Map<String, String> revealedIds() throws InterruptedException {
        Map<String, String> ids = new TreeMap<>();
        for (JsonNode vm : filled(options.vms())) {
            if (RpcJson.flag(vm, "reveal_id")) {
                ids.put(text(vm, "name"), RpcJson.id(named("VM", text(vm, "name"))));
            }
        }
        return ids;
    }

    long templateDisk() throws InterruptedException {
        return firstDisk(named("VM-template", XoNames.TEMPLATE))
                .map(disk -> RpcJson.number(disk, "/size"))
                .orElseThrow(() -> new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "the template has no disk; it must be an installed system with guest tools"));
    }

    private Optional<JsonNode> firstDisk(JsonNode vm) throws InterruptedException {
        Set<String> first = api.objects("VBD").stream()
                .filter(drive -> RpcJson.text(drive, "VM").equals(RpcJson.id(vm))
                        && RpcJson.text(drive, "position").equals("0"))
                .map(drive -> RpcJson.text(drive, "VDI"))
                .collect(Collectors.toSet());
        return api.objects("VDI").stream()
                .filter(disk -> first.contains(RpcJson.id(disk)))
                .findFirst();
    }

    private void addNetwork(JsonNode network) throws InterruptedException {
        JsonNode pool = named("pool", XoNames.POOL);
        ObjectNode params = RpcJson.object("pool", RpcJson.id(pool)).and("name", text(network, "name"));
        if (network.has("vlan")) {
            JsonNode port = api.objects("PIF").stream()
                    .filter(found -> RpcJson.number(found, "/vlan") < 0
                            && RpcJson.text(found, "$host").equals(RpcJson.text(pool, "master")))
                    .findFirst()
                    .orElseThrow(() ->
                            new TrialFault(FailureCause.SETUP_FAILED, "the network has no interface to put a VLAN on"));
            params.put("pif", RpcJson.id(port)).put("vlan", number(network, "vlan", 0));
        }
        awaitShown(api.call("network.create", params).asString(), "network", shown -> true);
    }

    private void addVm(JsonNode vm) throws InterruptedException {
        String name = text(vm, "name");
        JsonNode disk = RpcJson.object("$SR", RpcJson.id(named("SR", XoNames.STORAGE)))
                .and("name_label", vm.has("disk_name") ? text(vm, "disk_name") : name + "-disk")
                .and("name_description", "")
                .and(
                        "size",
                        vm.has("disk_gib") ? number(vm, "disk_gib", 0) * RpcJson.GIB : Math.max(DISK, templateDisk()));
        JsonNode id = api.call(
                "vm.create",
                RpcJson.object("template", RpcJson.id(named("VM-template", XoNames.TEMPLATE)))
                        .and("name_label", name)
                        .and("name_description", text(vm, "description"))
                        .and("CPUs", number(vm, "cpus", 1))
                        .and("memoryMax", memory(vm, RpcJson.GIB))
                        .and("memoryStaticMax", memory(vm, RpcJson.GIB))
                        .and("tags", tags(vm))
                        .and("existingDisks", Map.of("0", disk))
                        .and(
                                "VIFs",
                                List.of(Map.of(
                                        "network",
                                        RpcJson.id(named(
                                                "network",
                                                vm.has("network") ? text(vm, "network") : XoNames.NETWORK))))));
        if (!text(vm, "power_state").equals("Halted")) {
            start(id.asString());
            if (RpcJson.flag(vm, "paused")) {
                api.call("vm.pause", RpcJson.object("id", id.asString()));
                awaitShown(
                        id.asString(),
                        "VM",
                        shown -> RpcJson.text(shown, "power_state").equals("Paused"));
            }
        }
    }

    private void alter(JsonNode vm, JsonNode change) throws InterruptedException {
        boolean running = RpcJson.isResident(vm);
        boolean shouldRun =
                change.has("power_state") ? text(change, "power_state").equals("Running") : running;
        if (running
                && (!shouldRun || Stream.of("memory_gib", "cpus", "disk_gib").anyMatch(change::has))) {
            api.call("vm.stop", RpcJson.object("id", RpcJson.id(vm)).and("force", true));
            running = false;
        }
        JsonNode settings = RpcJson.object("id", RpcJson.id(vm))
                .and("name_label", change.has("name") ? text(change, "name") : RpcJson.name(vm))
                .and(
                        "name_description",
                        change.has("description") ? text(change, "description") : RpcJson.text(vm, "name_description"))
                .and("CPUs", number(change, "cpus", RpcJson.number(vm, "/CPUs/number")))
                .and("memoryMax", memory(change, RpcJson.number(vm, "/memory/dynamic/1")));
        api.call("vm.set", settings);
        alterDisk(vm, change);
        if (change.has("tags")) {
            for (String tag : RpcJson.texts(vm, "tags")) {
                api.call("tag.remove", RpcJson.object("id", RpcJson.id(vm)).and("tag", tag));
            }
            for (String tag : tags(change)) {
                api.call("tag.add", RpcJson.object("id", RpcJson.id(vm)).and("tag", tag));
            }
        }
        if (shouldRun && !running) {
            start(RpcJson.id(vm));
        }
        Set<String> tags = Set.copyOf(change.has("tags") ? tags(change) : RpcJson.texts(vm, "tags"));
        awaitShown(
                RpcJson.id(vm),
                "VM",
                shown -> RpcJson.isResident(shown) == shouldRun
                        && Set.copyOf(RpcJson.texts(shown, "tags")).equals(tags)
                        && has(shown, settings));
    }

    private void alterDisk(JsonNode vm, JsonNode change) throws InterruptedException {
        Optional<JsonNode> disk = change.has("disk_name") || change.has("disk_gib") ? firstDisk(vm) : Optional.empty();
        if (disk.isEmpty()) {
            return;
        }
        String id = RpcJson.id(disk.get());
        String name = change.has("disk_name") ? text(change, "disk_name") : RpcJson.name(disk.get());
        long size = change.has("disk_gib")
                ? number(change, "disk_gib", 0) * RpcJson.GIB
                : RpcJson.number(disk.get(), "/size");
        api.call("vdi.set", RpcJson.object("id", id).and("name_label", name).and("size", size));
        awaitShown(id, "VDI", shown -> RpcJson.name(shown).equals(name) && RpcJson.number(shown, "/size") == size);
    }

    private void removeCards(JsonNode vm) throws InterruptedException {
        for (JsonNode card : api.objects("VIF")) {
            if (RpcJson.text(card, "$VM").equals(RpcJson.id(vm))) {
                api.call("vif.delete", RpcJson.object("id", RpcJson.id(card)));
                await(RpcJson.id(card), "VIF", Optional::isEmpty);
            }
        }
    }

    private static boolean has(JsonNode vm, JsonNode settings) {
        return Stream.of("name_label", "name_description")
                        .allMatch(key -> RpcJson.text(vm, key).equals(RpcJson.text(settings, key)))
                && RpcJson.number(vm, "/CPUs/number") == RpcJson.number(settings, "/CPUs")
                && RpcJson.number(vm, "/memory/dynamic/1") == RpcJson.number(settings, "/memoryMax");
    }

    private void start(String id) throws InterruptedException {
        api.call("vm.start", RpcJson.object("id", id));
        awaitShown(id, "VM", RpcJson::isResident);
    }

    private void awaitShown(String id, String type, Predicate<JsonNode> ready) throws InterruptedException {
        await(id, type, shown -> shown.filter(ready).isPresent());
    }

    /** A real server's objects lag behind its replies, and what arrived late would pass for the model's change. */
    private void await(String id, String type, Predicate<Optional<JsonNode>> ready) throws InterruptedException {
        long deadline = System.nanoTime() + LONGEST_LISTING_DELAY.toNanos();
        while (!ready.test(api.objects(type).stream()
                .filter(object -> RpcJson.id(object).equals(id))
                .findFirst())) {
            if (System.nanoTime() - deadline > 0) {
                throw new TrialFault(
                        FailureCause.SETUP_FAILED, "the " + type + " " + id + " never reached its starting state");
            }
            Thread.sleep(Duration.ofMillis(250));
        }
    }

    private JsonNode named(String type, String name) throws InterruptedException {
        return api.objects(type).stream()
                .filter(object -> RpcJson.name(object).equals(name))
                .findFirst()
                .orElseThrow(() -> new TrialFault(
                        FailureCause.BROKEN_FIXTURE,
                        "the environment names the " + type + " '" + name + "', which does not exist"));
    }

    private JsonNode filled(List<@Nullable Object> items) {
        return RpcJson.tree(Placeholders.fillValue(items, variables));
    }

    private static List<String> tags(JsonNode item) {
        JsonNode tags = item.path("tags");
        return (tags.isValueNode() ? Stream.of(tags) : tags.valueStream())
                .map(JsonNode::asString)
                .toList();
    }

    private static String text(JsonNode item, String key) {
        return item.hasNonNull(key) ? item.path(key).asString() : "";
    }

    /** In bytes, rounded to whole MiB. */
    private static long memory(JsonNode item, long otherwise) {
        String gib = text(item, "memory_gib");
        try {
            return item.has("memory_gib")
                    ? Math.round(Double.parseDouble(gib) * 1024) * (RpcJson.GIB / 1024)
                    : otherwise;
        } catch (NumberFormatException e) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE, "the environment's memory_gib is '" + gib + "', not a number");
        }
    }

    private static long number(JsonNode item, String key, long otherwise) {
        try {
            return item.has(key) ? Long.parseLong(text(item, key)) : otherwise;
        } catch (NumberFormatException e) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "the environment's " + key + " is '" + text(item, key) + "', not a whole number");
        }
    }
}
