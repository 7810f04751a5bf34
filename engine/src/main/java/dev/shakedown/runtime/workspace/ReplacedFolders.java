package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folders that hold what commits replaced, within a bound on their size. Thread-safe. */
public final class ReplacedFolders {
    private static final Logger LOG = LoggerFactory.getLogger(ReplacedFolders.class);
    private static final int BLOCK = 4096;

    /** How a commit names its folder. Any other is the user's to remove. */
    private static final Pattern NAME = Pattern.compile("\\d{8}T[\\d.]+Z-\\p{XDigit}{16}");

    private final Path root;
    private final long room;
    private final Map<Path, Long> sizes = new HashMap<>();

    /** @param room in bytes */
    public ReplacedFolders(Path root, long room) {
        this.root = root;
        this.room = room;
    }

    public Path root() {
        return root;
    }

    /**
     * Removes the oldest folders until the rest fit. The given one stays, whatever its size.
     *
     * @return what was removed, which the caller makes known
     */
    public synchronized List<Path> makeRoom(Path newest) {
        List<Path> dropped = new ArrayList<>();
        try {
            List<Path> folders = UntrustedTrees.list(root).stream()
                    .filter(folder ->
                            NAME.matcher(String.valueOf(folder.getFileName())).matches())
                    .filter(folder -> folder.compareTo(newest) <= 0)
                    .sorted()
                    .toList();
            long used = 0;
            for (Path folder : folders) {
                used += size(folder);
            }
            for (Path folder : folders) {
                if (used > room && !folder.equals(newest)) {
                    used -= size(folder);
                    dropped.add(folder);
                    sizes.remove(folder);
                    UntrustedTrees.delete(folder);
                }
            }
        } catch (IOException e) {
            LOG.warn("Could not make room in {}: {}", root, TextFiles.explain(e));
        }
        return dropped;
    }

    private long size(Path folder) throws IOException {
        Long size = sizes.get(folder);
        if (size == null) {
            size = BLOCK
                    + FileStamp.ofTree(folder, false).values().stream()
                            .mapToLong(stamp -> Math.max(BLOCK, stamp.size()))
                            .sum();
            sizes.put(folder, size);
        }
        return size;
    }
}
