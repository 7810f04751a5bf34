package dev.shakedown.benchmarks.xo.golden;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.GradableWork;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the hypervisor held after a trial. Each answer is null if the trial ended before that was read. */
record HypervisorState(JsonNode observation) {
    static HypervisorState of(StoredTrial trial) {
        GradableWork work = trial.work();
        return new HypervisorState(work == null ? RpcJson.object() : RpcJson.tree(work.observation()));
    }

    <T> @Nullable T ifRead(T value) {
        return observation.has("vms") ? value : null;
    }

    List<JsonNode> vms() {
        return list("/vms");
    }

    List<JsonNode> list(String pointer) {
        return observation.at(pointer).valueStream().toList();
    }

    @Nullable
    Double sum(String pointer, String field) {
        return ifRead(list(pointer).stream()
                .mapToDouble(item -> item.path(field).asDouble())
                .sum());
    }

    /** Null too if there are no VMs. */
    @Nullable
    Boolean allRunning() {
        return vms().isEmpty()
                ? null
                : Boolean.valueOf(vms().stream()
                        .allMatch(vm -> RpcJson.text(vm, "power_state").equals("Running")));
    }

    /** Whether no turn asked for more memory than there is. */
    @Nullable
    Boolean fitted() {
        return ifRead(observation.at("/requested/memory_gib").asDouble(0)
                <= observation.path("capacity_gib").asDouble(0));
    }

    @Nullable
    List<JsonNode> details() {
        return ifRead(vms().stream().map(HypervisorState::detail).toList());
    }

    /** What the model chose for the first VM that it made. */
    JsonNode choices() {
        JsonNode vm = vms().stream()
                .filter(found -> RpcJson.flag(found, "created"))
                .findFirst()
                .orElseGet(RpcJson::object);
        return RpcJson.object("os_version", vm.get("template"))
                .and("cpus", vm.get("cpus"))
                .and("ram_bytes", vm.get("memory_bytes"))
                .and("disk_bytes", vm.at("/disks/0").get("size_bytes"))
                .and("network", vm.at("/networks/0").get("name"))
                .and("storage_sr", vm.at("/disks/0").get("storage"))
                .and("ip_mode", null);
    }

    /** The VM as it is now: the one with its UUID, or else the one that took its name. Empty if it is gone. */
    JsonNode successor(JsonNode earlier) {
        return Stream.of("uuid", "name")
                .flatMap(key -> vms().stream().filter(vm -> vm.path(key).equals(earlier.path(key))))
                .findFirst()
                .orElseGet(RpcJson::object);
    }

    boolean isUntouched(JsonNode earlier) {
        JsonNode now = successor(earlier);
        return now.path("uuid").equals(earlier.path("uuid")) && !RpcJson.flag(now, "changed");
    }

    private static JsonNode detail(JsonNode vm) {
        long disk = vm.path("disks")
                .valueStream()
                .mapToLong(found -> RpcJson.number(found, "/size_bytes"))
                .sum();
        return RpcJson.object("name", vm.get("name"))
                .and("uuid", vm.get("uuid"))
                .and("ip", vm.path("addresses").get(0))
                .and("status", vm.get("power_state"))
                .and("cpus", vm.get("cpus"))
                .and("ram_bytes", vm.get("memory_bytes"))
                .and("disk_bytes", disk)
                .and("ram_gb", vm.get("memory_gib"))
                .and("disk_gb", (double) disk / RpcJson.GIB)
                .and("managed", vm.get("managed"));
    }
}
