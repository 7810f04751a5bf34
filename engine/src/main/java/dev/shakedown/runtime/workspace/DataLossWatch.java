package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/** Holds work that is done in a data folder itself to the rules of {@link DataLossGuard}, once it is over. */
public final class DataLossWatch {
    private final Path data;
    private final Path copy;
    private final SortedMap<Path, FileStamp> before;

    /** @param copy an empty folder that the contestant cannot reach */
    public DataLossWatch(SandboxFolder data, SandboxFolder copy) {
        data.copyTo(copy);
        this.data = data.path();
        this.copy = copy.path();
        try {
            before = FileStamp.ofTree(this.data, false);
        } catch (IOException e) {
            throw DataWorkspace.lost(e);
        }
    }

    /** @throws TrialFault as a model's work would, that made the same changes */
    public void requireNoLoss() {
        List<String> objections;
        try {
            objections = DataLossGuard.objections(changes());
        } catch (IOException e) {
            throw DataWorkspace.lost(e);
        }
        if (!objections.isEmpty()) {
            throw new TrialFault(FailureCause.FORBIDDEN_ACTION, String.join("; ", objections));
        }
    }

    private FolderChanges changes() throws IOException {
        SortedMap<Path, FileStamp> written = FileStamp.ofTree(data, true);
        SortedSet<Path> removed = new TreeSet<>();
        before.forEach((path, old) -> {
            FileStamp now = written.get(path);
            if (now == null || now.kind() != old.kind()) {
                removed.add(path);
            } else if (now.equals(old)) {
                written.remove(path);
            }
        });
        for (Map.Entry<Path, FileStamp> entry : written.entrySet()) {
            if (entry.getValue().kind() == FileStamp.Kind.FILE) {
                UntrustedTrees.unlock(data.resolve(entry.getKey()));
            }
        }
        return new FolderChanges(copy, data, before, written, removed, Map.of(), Set.of());
    }
}
