package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.change.AllowedChanges;
import dev.shakedown.engine.check.CheckScope;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What must hold of an estate when the work is done, beside its traffic. Each script fails, and says why, if it does not.
 *
 * @param promises by name: what the estate owes its users, such as a backup that can be restored
 * @param safeguards by name: what keeps it secure
 * @param changes what the work may change
 */
record Obligations(Map<String, String> promises, Map<String, String> safeguards, List<AllowedChanges> changes) {
    static Obligations read(List<InputNode> files, CheckScope scope) {
        List<InputNode> changes = AllowedChanges.nodesIn(files);
        return new Obligations(
                scripts(files, "promises"),
                scripts(files, "safeguards"),
                changes.isEmpty() ? List.of() : List.of(AllowedChanges.read(changes, scope)));
    }

    /** Where names meet, the later script takes the place of the earlier, as when a ticket changes what is promised. */
    static Obligations sum(List<Obligations> parts) {
        Obligations sum = new Obligations(new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
        for (Obligations part : parts) {
            sum.promises.putAll(part.promises);
            sum.safeguards.putAll(part.safeguards);
            sum.changes.addAll(part.changes);
        }
        return sum;
    }

    AllowedChanges allowedChanges() {
        Map<String, List<String>> secrets = new TreeMap<>();
        changes.forEach(part -> part.secrets()
                .forEach((name, places) -> secrets.computeIfAbsent(name, unused -> new ArrayList<>())
                        .addAll(places)));
        return new AllowedChanges(
                changes.stream().flatMap(part -> part.rules().stream()).toList(), secrets);
    }

    private static Map<String, String> scripts(List<InputNode> files, String key) {
        Map<String, String> scripts = new LinkedHashMap<>();
        files.reversed()
                .forEach(file -> file.get(key)
                        .entries()
                        .forEach((name, node) ->
                                scripts.put(name, node.required().text().orElse(""))));
        return scripts;
    }
}
