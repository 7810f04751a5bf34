package dev.shakedown.runtime.workspace;

import java.io.IOException;
import java.nio.file.Path;

/** A file cannot be changed without harm, however often the task is tried. */
public final class UnsafeChange extends IOException {
    UnsafeChange(Path path, String predicate) {
        super(DataFolder.show(path) + " " + predicate);
    }
}
