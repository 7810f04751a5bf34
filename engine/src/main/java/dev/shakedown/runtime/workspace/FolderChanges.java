package dev.shakedown.runtime.workspace;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * How a view differs from the data folder that it was made from. Paths are relative, and parents come first.
 *
 * @param layer holds what was written
 * @param before the data folder when the view was made
 * @param removed also what was replaced by an entry of another kind
 * @param snapshots for some files, a copy of exactly what commands started from
 * @param blind files of which it is known that no command read them before it wrote them
 */
record FolderChanges(
        Path data,
        Path layer,
        Map<Path, FileStamp> before,
        SortedMap<Path, FileStamp> written,
        SortedSet<Path> removed,
        Map<Path, Path> snapshots,
        Set<Path> blind) {}
