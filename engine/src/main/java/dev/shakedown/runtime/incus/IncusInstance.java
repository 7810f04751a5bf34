package dev.shakedown.runtime.incus;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A container or virtual machine, seen from outside. It need not exist. */
public record IncusInstance(IncusApi api, String name) {
    public static final Pattern NAME = Pattern.compile("[A-Za-z]([A-Za-z0-9-]{0,38}[A-Za-z0-9])?");
    public static final String NAME_RULE = "up to 40 letters, digits and hyphens, starting with a letter";
    public static final Pattern SNAPSHOT_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,62}");
    public static final String SNAPSHOT_RULE = "up to 63 letters, digits, dots, hyphens and underscores";

    private static final int SHUTDOWN_SECONDS = 30;

    String path() {
        return "/instances/" + IncusApi.escape(name);
    }

    InstanceFiles files() {
        return new InstanceFiles(api, path());
    }

    /** The host's number for its first process, or 0 if it is stopped. It changes with each start. */
    long process() throws InterruptedException {
        return Math.max(0, api.get(path() + "/state").path("pid").asLong(0));
    }

    public InstanceState state() throws InterruptedException {
        return InstanceState.of(api.get(path() + "?recursion=1"));
    }

    public void start() throws InterruptedException {
        api.put(path() + "/state", Map.of("action", "start"));
    }

    /** Shuts it down, and kills it if that takes too long. */
    public void stop() throws InterruptedException {
        try {
            api.put(path() + "/state", Map.of("action", "stop", "timeout", SHUTDOWN_SECONDS));
        } catch (IncusRefusal refusal) {
            kill();
        }
    }

    /** An instance that is stopped already is no error. */
    void kill() throws InterruptedException {
        try {
            api.put(path() + "/state", Map.of("action", "stop", "force", true, "timeout", -1));
        } catch (IncusRefusal refusal) {
            if (state().running()) {
                throw refusal;
            }
        }
    }

    public void snapshot(String snapshot) throws InterruptedException {
        api.post(path() + "/snapshots", Map.of("name", snapshot));
    }

    public void restore(String snapshot) throws InterruptedException {
        api.put(path(), Map.of("restore", snapshot));
    }

    public void deleteSnapshot(String snapshot) throws InterruptedException {
        api.delete(path() + "/snapshots/" + IncusApi.escape(snapshot));
    }

    /** @param config an empty value removes its key */
    public void configure(Map<String, String> config, Optional<String> diskSize) throws InterruptedException {
        JsonNode current = api.get(path());
        ObjectNode keys = current.withObjectProperty("config");
        config.forEach(keys::put);
        config.keySet().stream().filter(key -> "".equals(config.get(key))).forEach(keys::remove);
        diskSize.ifPresent(size ->
                current.withObjectProperty("devices").withObjectProperty("root").put("size", size));
        api.put(path(), current);
    }

    void addDevice(String device, Map<String, String> settings) throws InterruptedException {
        JsonNode current = api.get(path());
        settings.forEach(current.withObjectProperty("devices").putObject(device)::put);
        api.put(path(), current);
    }

    public void delete() throws InterruptedException {
        api.delete(path());
    }
}
