package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.suite.SnapshotFolder;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.util.input.InputNode;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Estates with their faults, and what each level of difficulty draws from them.
 *
 * @param namedIncidents as they are written, by id
 */
record IncidentLibrary(
        String description,
        SortedMap<Integer, Level> levels,
        SortedMap<String, Estate> estates,
        InputNode namedIncidents) {
    static final String SETTINGS = "incident-library.yaml";

    /**
     * @param told how many of the faults the page speaks of
     * @param size of the estate, which its scripts get as a variable
     */
    record Level(int faults, int told, int noise, int size) {
        static Level read(InputNode node) {
            node.allow("faults", "told", "noise", "size");
            int faults = node.get("faults").required().integer(1, 50).orElse(1);
            return new Level(
                    faults,
                    node.get("told").integer(1, 50).orElse(faults),
                    node.get("noise").integer(0, 50).orElse(0),
                    node.get("size").integer(1, 100).orElse(1));
        }
    }

    static IncidentLibrary read(SnapshotFolder root, ContainerHost host) {
        InputNode nothing = InputNode.of(root.locate(SETTINGS), null, root.problems());
        InputNode own = root.yaml(SETTINGS).orElse(nothing).allow("description", "extends", "levels", "incidents");
        InputNode extended = root.yaml(IncidentSuite.EXTENDED).orElse(nothing);

        SortedMap<Integer, Level> levels = new TreeMap<>();
        own.get("levels")
                .over(extended.get("levels"))
                .required()
                .entries()
                .forEach((name, node) ->
                        node.like(name).integer(1, 100).ifPresent(number -> levels.put(number, Level.read(node))));

        SortedMap<String, Estate> estates = new TreeMap<>();
        SnapshotFolder folder = root.under("estates");
        for (String name : folder.children()) {
            if (!folder.has(name)) {
                Estate.read(name, folder.under(name), root.under("shared"), host)
                        .ifPresent(estate -> estates.put(name, estate));
            }
        }
        if (folder.files().isEmpty()) {
            own.problem("the library has no estate; each is a folder in estates/");
        }
        return new IncidentLibrary(
                own.get("description").text().orElse("").strip(), levels, estates, own.get("incidents"));
    }
}
