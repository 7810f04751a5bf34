package dev.shakedown.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Something else changed files that a view changed too, so the view cannot be committed. */
final class Conflict extends IOException {
    private final List<Path> paths;
    private final boolean mayMerge;

    /** @param mayMerge whether another try could get by without the folder to itself, once it has snapshots of the files */
    Conflict(List<Path> paths, boolean mayMerge) {
        super(DataFolder.show(paths.getFirst()) + " was changed by something else meanwhile");
        this.paths = List.copyOf(paths);
        this.mayMerge = mayMerge;
    }

    List<Path> paths() {
        return paths;
    }

    boolean mayMerge() {
        return mayMerge;
    }
}
