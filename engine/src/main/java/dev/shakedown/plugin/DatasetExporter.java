package dev.shakedown.plugin;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.Task;
import java.nio.file.Path;
import java.util.Map;

/**
 * A format of {@code shakedown export} that is a folder.
 *
 * @param description for the help, such as "a golden dataset"
 */
public record DatasetExporter(String name, String description, FolderWriter writer) {
    public interface FolderWriter {
        /**
         * @param tasks those of the sweep's that this release can read, by position
         * @return how many trials it wrote
         */
        int write(SweepStore store, StoredSweep sweep, Map<Integer, Task> tasks, Path folder)
                throws InterruptedException;
    }
}
