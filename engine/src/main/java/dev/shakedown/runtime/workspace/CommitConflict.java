package dev.shakedown.runtime.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Something else changed files that a view changed too, so the view cannot be committed. */
public final class CommitConflict extends IOException {
    private final List<Path> paths;
    private final boolean mayMerge;

    /** @param mayMerge whether another try could get by without the folder to itself, once it has snapshots of the files */
    CommitConflict(List<Path> paths, boolean mayMerge) {
        super(DataFolder.show(paths.getFirst()) + " was changed by something else meanwhile");
        this.paths = List.copyOf(paths);
        this.mayMerge = mayMerge;
    }

    public List<Path> paths() {
        return paths;
    }

    public boolean mayMerge() {
        return mayMerge;
    }
}
