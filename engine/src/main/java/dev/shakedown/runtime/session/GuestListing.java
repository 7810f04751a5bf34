package dev.shakedown.runtime.session;

import dev.shakedown.spi.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Turns the lines that {@code inventory.sh} prints into an inventory. It is used once. */
final class GuestListing {
    /** These start and stop on demand, whenever someone signs in or asks for the time, or run only at the first boot. */
    private static final Pattern ON_DEMAND = Pattern.compile(
            "systemd-(?:hostnamed|timedated|localed|timesyncd|tmpfiles).*|user(?:-runtime-dir)?@.*|.*getty.*|polkit|packagekit|.*@"
                    + "|systemd-(?:firstboot|machine-id-commit|sysusers|update-done|journal-catalog-update|hwdb-update)|ldconfig");

    /** What rotation adds to a log's name. */
    private static final Pattern ROTATED = Pattern.compile("(?:[.-][0-9][0-9-]*+(?:\\.(?:gz|xz|bz2|zst))?|\\.old)$");

    private static final int TYPE_BITS = 0170000;
    private static final Map<Integer, String> TYPES = Map.of(0100000, "file", 0040000, "folder", 0120000, "link");

    private final String machine;
    private final String prefix;
    private final Map<String, Map<String, Object>> files = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> services = new TreeMap<>();
    private final Map<String, Set<String>> secrets = new TreeMap<>();
    private final Map<String, String> unit = new HashMap<>();
    private Map<String, Object> lastFile = new HashMap<>();
    private String folder = "";

    GuestListing(String machine, String prefix) {
        this.prefix = prefix;
        this.machine = machine;
    }

    Inventory read(List<String> lines) {
        for (String line : lines) {
            String[] words = line.split(" ", 2);
            String rest = words.length == 2 ? words[1] : "";
            switch (words[0]) {
                case "folder" -> folder = machine.isEmpty() ? rest : "";
                case "entry" -> readEntry(rest.split(" ", 5));
                case "target" -> lastFile.put("content", new Inventory.Digest(rest));
                case "log" -> files.putIfAbsent(name(ROTATED.matcher(rest).replaceFirst("")), Inventory.LOG);
                case "hash" -> readHash(rest);
                case "secret" -> {
                    String[] parts = rest.split(" ", 2);
                    noteSecret(parts[0], name(parts[1]));
                }
                case "object" -> {
                    String[] parts = rest.split(" ", 4);
                    noteSecret(parts[0], name(parts[3]) + "/objects/" + parts[1] + " " + parts[2]);
                }
                case "unit" -> readUnitFile(rest.split(" +", -1));
                case "show" -> readUnitProperty(rest);
                default -> {}
            }
        }
        List<Inventory.Item> items = new ArrayList<>();
        files.forEach((name, fields) ->
                items.add(item(Inventory.Kind.FILE, name, fields, secrets.getOrDefault(name, Set.of()))));
        secrets.forEach((name, found) -> {
            if (!files.containsKey(name)) {
                items.add(item(Inventory.Kind.PLACE, name, Map.of(), found));
            }
        });
        services.forEach((name, fields) -> {
            if (!ON_DEMAND.matcher(name).matches()) {
                items.add(item(Inventory.Kind.SERVICE, name, fields, Set.of()));
            }
        });
        return new Inventory(items, folder);
    }

    private Inventory.Item item(Inventory.Kind kind, String name, Map<String, Object> fields, Set<String> found) {
        return new Inventory.Item(kind, prefix + name, null, Map.copyOf(fields), found, machine);
    }

    /** Relative within the working folder, and absolute elsewhere. */
    private String name(String listed) {
        String path = listed.substring(1);
        return !folder.isEmpty() && path.startsWith(folder + "/")
                ? path.substring(folder.length() + 1)
                : path.isEmpty() ? "/" : path;
    }

    /** @param words the mode in hexadecimal, the owner, the size, the time of the last change, and the path */
    private void readEntry(String[] words) {
        int mode = Integer.parseInt(words[0], 16);
        String type = TYPES.getOrDefault(mode & TYPE_BITS, "special");
        lastFile = new HashMap<>(
                Map.of("type", type, "mode", Integer.toOctalString(mode & ~TYPE_BITS), "owner", words[1]));
        if (type.equals("file")) {
            // It stands unless the file's hash follows.
            lastFile.put("content", new Inventory.Digest(words[2] + " " + words[3]));
        }
        files.put(name(words[4]), lastFile);
    }

    /** A backslash before the hash says that those in the path are doubled. */
    private void readHash(String line) {
        String[] words = line.split("  ", 2);
        boolean escaped = line.startsWith("\\");
        Map<String, Object> fields = files.get(name(escaped ? words[1].replace("\\\\", "\\") : words[1]));
        if (fields != null) {
            fields.put("content", new Inventory.Digest(words[0]));
        }
    }

    private void noteSecret(String secret, String place) {
        secrets.computeIfAbsent(place, unused -> new TreeSet<>()).add(secret);
    }

    private void readUnitFile(String[] words) {
        if (words.length > 1 && !Set.of("alias", "transient").contains(words[1])) {
            service(words[0]).put("enabled", words[1]);
        }
    }

    /** An empty line ends a unit's properties. */
    private void readUnitProperty(String line) {
        String[] words = line.split("=", 2);
        if (words.length == 2) {
            unit.put(words[0], words[1]);
            return;
        }
        if (Set.of("active", "reloading").contains(unit.getOrDefault("ActiveState", ""))) {
            Map<String, Object> fields = service(unit.getOrDefault("Id", ""));
            fields.put("state", "running");
            fields.put("restarted", new Inventory.Digest(unit.getOrDefault("InvocationID", "")));
        }
        unit.clear();
    }

    private Map<String, Object> service(String id) {
        return services.computeIfAbsent(
                id.replaceFirst("\\.service$", ""), unused -> new HashMap<>(Map.of("state", "stopped")));
    }
}
