package dev.shakedown.runtime.incus;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/**
 * An instance at one moment.
 *
 * @param config its own keys, without those that the daemon keeps for itself
 * @param snapshotTimes when each was taken, by its name, oldest first
 * @param started when it was last started
 * @param created tells it from another that took its name
 */
public record InstanceState(
        String name,
        String status,
        boolean vm,
        SortedMap<String, String> config,
        IncusLimits limits,
        Map<String, String> snapshotTimes,
        String started,
        String created) {
    /** By name. */
    public static List<InstanceState> all(IncusApi api) throws InterruptedException {
        return api.get("/instances?recursion=2")
                .valueStream()
                .map(InstanceState::of)
                .sorted(Comparator.comparing(InstanceState::name))
                .toList();
    }

    static InstanceState of(JsonNode instance) {
        SortedMap<String, String> config = new TreeMap<>();
        instance.path("config").forEachEntry((key, value) -> config.put(key, value.asString("")));
        config.keySet().removeIf(key -> key.startsWith("volatile.") || key.startsWith("image."));
        Map<String, String> snapshotTimes = new LinkedHashMap<>();
        instance.path("snapshots")
                .forEach(snapshot -> snapshotTimes.put(
                        snapshot.path("name").asString(""),
                        snapshot.path("created_at").asString("")));
        return new InstanceState(
                instance.path("name").asString(""),
                instance.path("status").asString("").toLowerCase(Locale.ROOT),
                instance.path("type").asString("").equals(InstanceSpecification.type(true)),
                config,
                IncusLimits.of(instance),
                snapshotTimes,
                instance.path("last_used_at").asString(""),
                instance.path("created_at").asString(""));
    }

    public List<String> snapshots() {
        return List.copyOf(snapshotTimes.keySet());
    }

    public boolean running() {
        return !status.equals("stopped");
    }

    /** What a model is shown. It is the same in every run. */
    public Map<String, Object> shown() {
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("name", name);
        shown.put("status", status);
        shown.put("type", InstanceSpecification.type(vm));
        shown.put("limits", limits.observed());
        shown.put("config", config);
        shown.put("snapshots", snapshots());
        return shown;
    }

    public Map<String, Object> observed() {
        Map<String, Object> observed = shown();
        observed.put("created", created);
        return observed;
    }
}
