package dev.shakedown.runtime.incus;

import dev.shakedown.util.input.InputNode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The limits of an instance, or of a whole project. Sizes are in bytes. */
public record IncusLimits(long memory, long cpus, long processes, long disk) {
    private static final long MIB = 1 << 20;
    private static final long GIB = 1 << 30;

    public static final IncusLimits CONTAINER = new IncusLimits(512 * MIB, 1, 500, 3 * GIB);
    public static final IncusLimits VM = new IncusLimits(GIB, 1, 500, 10 * GIB);

    /** What a model that manages instances may use beyond the task's own. */
    public static final IncusLimits HEADROOM = new IncusLimits(4 * GIB, 8, 8000, 24 * GIB);

    public static final String SIZE_RULE = "a size of 16MiB or more, such as 512MiB or 2GB";

    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})(|B|MB|GB|MiB|GiB)");
    private static final Map<String, Long> UNITS =
            Map.of("MB", 1_000_000L, "GB", 1_000_000_000L, "MiB", MIB, "GiB", GIB);

    /** Empty unless it is a size that can be a limit. To the daemon, zero would mean none. */
    public static Optional<Long> bytes(String size) {
        Matcher matcher = SIZE.matcher(size);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        long number = Long.parseLong(matcher.group(1));
        long unit = UNITS.getOrDefault(matcher.group(2), 1L);
        return number > (1L << 50) / unit
                ? Optional.empty()
                : Optional.of(number * unit).filter(bytes -> bytes >= 16 * MIB);
    }

    static IncusLimits read(InputNode node, IncusLimits defaults) {
        return new IncusLimits(
                size(node.get("memory")).orElse(defaults.memory),
                node.get("cpus").integer(1, 256).map(Long::valueOf).orElse(defaults.cpus),
                node.get("processes").integer(20, 100_000).map(Long::valueOf).orElse(defaults.processes),
                size(node.get("disk")).orElse(defaults.disk));
    }

    /** The limits in force, from the daemon's description of an instance. */
    static IncusLimits of(JsonNode instance) {
        JsonNode config = instance.path("expanded_config");
        return new IncusLimits(
                bytes(config.path("limits.memory").asString("")).orElse(0L),
                config.path("limits.cpu").asLong(0),
                config.path("limits.processes").asLong(0),
                bytes(instance.at("/expanded_devices/root/size").asString("")).orElse(0L));
    }

    public IncusLimits plus(IncusLimits other) {
        return new IncusLimits(
                memory + other.memory, cpus + other.cpus, processes + other.processes, disk + other.disk);
    }

    /** The keys for all but the disk, which is a device. Instances and projects spell them alike. */
    Map<String, String> config() {
        return Map.of(
                "limits.memory",
                spell(memory),
                "limits.cpu",
                String.valueOf(cpus),
                "limits.processes",
                String.valueOf(processes));
    }

    Map<String, String> rootDisk(String pool) {
        return Map.of("type", "disk", "path", "/", "pool", pool, "size", spell(disk));
    }

    Map<String, Object> observed() {
        return new TreeMap<>(
                Map.of("memory_mib", memory / MIB, "cpus", cpus, "processes", processes, "disk_mib", disk / MIB));
    }

    static String spell(long bytes) {
        return bytes % GIB == 0 ? bytes / GIB + "GiB" : bytes % MIB == 0 ? bytes / MIB + "MiB" : bytes + "B";
    }

    private static Optional<Long> size(InputNode node) {
        Optional<Long> bytes = node.text().flatMap(IncusLimits::bytes);
        if (bytes.isEmpty() && node.value() != null) {
            node.problem("expected " + SIZE_RULE);
        }
        return bytes;
    }
}
