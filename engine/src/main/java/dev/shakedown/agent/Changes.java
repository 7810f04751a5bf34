package dev.shakedown.agent;

import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * How a view differs from the data folder that it was made from. Paths are relative, and parents come first.
 *
 * @param layer holds what was written
 * @param before the data folder when the view was made
 * @param removed also what was replaced by an entry of another kind
 * @param snapshots for some files, a copy of exactly what commands started from
 */
record Changes(
        Path data,
        Path layer,
        Map<Path, Stamp> before,
        SortedMap<Path, Stamp> written,
        SortedSet<Path> removed,
        Map<Path, Path> snapshots) {}
