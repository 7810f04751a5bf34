package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.oci.ContainerService.Mount;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Reads what a service of a Compose file asks of the host: mounts, rights and the like. */
record ComposeHostSettings(InputNode service, ComposeValues values) {
    static final String KEYS =
            "privileged cap_add cap_drop security_opt devices pid ipc sysctls ulimits shm_size tmpfs restart";

    private static final int MOST_RESTARTS = 50;

    /** As fields of the API's {@code HostConfig}. */
    Map<String, Object> fields() {
        Map<String, Object> fields = new HashMap<>();
        BiConsumer<String, Map<String, Object>> privilege = (key, granted) -> {
            if (service.get(key).isPresent()) {
                values.require(ContainerSettings.Allowance.PRIVILEGES, "privileges, with '" + key + "'");
                fields.putAll(granted);
            }
        };
        if (values.flag(service.get("privileged"))) {
            privilege.accept("privileged", Map.of("Privileged", true));
        }
        List<String> added = texts("cap_add");
        privilege.accept("cap_add", Map.of("CapAdd", added));
        // With raw sockets, a program could send packets past the filter.
        Set<String> dropped = new LinkedHashSet<>(texts("cap_drop"));
        if (added.isEmpty() && !fields.containsKey("Privileged") && !dropped.contains("ALL")) {
            dropped.add("NET_RAW");
        }
        fields.put("CapDrop", dropped);
        List<String> security = texts("security_opt");
        fields.put("SecurityOpt", security);
        if (!security.stream().allMatch(option -> option.startsWith("no-new-privileges"))) {
            privilege.accept("security_opt", Map.of());
        }
        privilege.accept(
                "pid", Map.of("PidMode", values.text(service.get("pid")).orElse("")));
        privilege.accept(
                "ipc", Map.of("IpcMode", values.text(service.get("ipc")).orElse("")));
        privilege.accept("sysctls", Map.of("Sysctls", values.assignments(service.get("sysctls"))));
        privilege.accept("devices", Map.of("Devices", devices()));
        privilege.accept("ulimits", Map.of("Ulimits", limits()));
        ContainerSizes.mebibytes(values.filled(service.get("shm_size")))
                .ifPresent(size -> fields.put("ShmSize", (long) size << 20));
        Map<String, String> inMemory = new HashMap<>();
        for (String line : texts("tmpfs")) {
            String[] halves = line.split(":", 2);
            inMemory.put(halves[0], halves.length == 2 ? halves[1] : "");
        }
        fields.put("Tmpfs", inMemory);
        // A container that always restarts would come back with the machine, after its trial is long over.
        if (!values.text(service.get("restart")).orElse("no").matches("no|false")) {
            fields.put("RestartPolicy", Map.of("Name", "on-failure", "MaximumRetryCount", MOST_RESTARTS));
        }
        return fields;
    }

    List<Mount> mounts() {
        List<Mount> mounts = new ArrayList<>();
        for (InputNode item : service.get("volumes").list()) {
            if (item.isMapping()) {
                values.honour(item, "type", "source", "target", "read_only");
                String type = values.text(item.get("type")).orElse("volume");
                if (!type.matches("bind|volume")) {
                    values.unsupported("a mount of the type '" + Texts.abridge(type, 60) + "'");
                }
                mounts.add(mount(
                        item,
                        values.text(item.get("source")).orElse(""),
                        type.equals("bind"),
                        values.text(item.get("target")).orElse(""),
                        values.flag(item.get("read_only"))));
                continue;
            }
            String[] parts = values.text(item).orElse("").split(":", 3);
            String source = parts.length == 1 ? "" : parts[0];
            mounts.add(mount(
                    item,
                    source,
                    source.matches("(?s)[./~].*|.*/.*"),
                    parts[Math.min(1, parts.length - 1)],
                    parts.length == 3 && List.of(parts[2].split(",", -1)).contains("ro")));
        }
        return mounts;
    }

    private Mount mount(InputNode item, String source, boolean isPath, String target, boolean readOnly) {
        String place = Path.of(target.replace("\0", "")).normalize().toString();
        if (!place.matches("/.+") && values.obstacles().isEmpty()) {
            item.problem("a mount needs an absolute path below / in the container");
        }
        if (!isPath) {
            // A volume without a name is shared with nobody.
            return new Mount(
                    Mount.Kind.VOLUME, source.isEmpty() ? UUID.randomUUID().toString() : source, place, readOnly);
        }
        Optional<String> own = ComposeValues.within(source);
        if (own.isPresent()) {
            return new Mount(Mount.Kind.TASK_FILES, own.get(), place, readOnly);
        }
        if (source.startsWith("/")) {
            values.require(ContainerSettings.Allowance.MOUNTS, "this machine's " + Texts.abridge(source, 100));
        } else {
            values.unsupported("the mount " + Texts.abridge(source, 100) + " from outside its folder");
        }
        return new Mount(Mount.Kind.HOST, source, place, readOnly);
    }

    private List<Map<String, String>> devices() {
        return texts("devices").stream()
                .map(line -> line.split(":", 3))
                .map(parts -> Map.of(
                        "PathOnHost", parts[0],
                        "PathInContainer", parts[Math.min(1, parts.length - 1)],
                        "CgroupPermissions", parts.length == 3 ? parts[2] : "rwm"))
                .toList();
    }

    private List<Map<String, Object>> limits() {
        List<Map<String, Object>> limits = new ArrayList<>();
        service.get("ulimits")
                .entries()
                .forEach((name, limit) ->
                        limits.add(Map.of("Name", name, "Soft", bound(limit, "soft"), "Hard", bound(limit, "hard"))));
        return limits;
    }

    private int bound(InputNode limit, String which) {
        return values.filled(limit.isMapping() ? limit.get(which) : limit)
                .required()
                .integer(-1, Integer.MAX_VALUE)
                .orElse(0);
    }

    private List<String> texts(String key) {
        return values.texts(service.get(key));
    }
}
