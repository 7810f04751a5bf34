package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notes scratch folders in files, as a sweep does in its database, so that the next start removes what a crash left. */
public record ScratchRecords(Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(ScratchRecords.class);

    public Trial.Lease take(String kind, String handle) {
        try {
            Path note =
                    Files.createDirectories(folder).resolve(UUID.randomUUID().toString());
            Files.write(note, List.of(Long.toString(ProcessHandle.current().pid()), kind, handle));
            return () -> forget(note);
        } catch (IOException e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, "cannot write to " + folder + ": " + TextFiles.explain(e));
        }
    }

    /** Leaves what belongs to a process that still runs. */
    void reap(Map<String, ResourceReaper> reapers) throws InterruptedException {
        try {
            for (Path note : Files.isDirectory(folder) ? UntrustedTrees.list(folder) : List.<Path>of()) {
                List<String> lines = Files.readAllLines(note);
                ResourceReaper reaper = lines.size() == 3 ? reapers.get(lines.get(1)) : null;
                if (reaper != null
                        && ProcessHandle.of(Long.parseLong(lines.getFirst())).isEmpty()) {
                    reaper.remove(lines.getLast());
                    forget(note);
                }
            }
        } catch (IOException | NumberFormatException e) {
            LOG.warn("Could not remove what an earlier agent left, as noted in {}: {}", folder, e.getMessage());
        }
    }

    private static void forget(Path note) {
        try {
            Files.deleteIfExists(note);
        } catch (IOException e) {
            LOG.warn("Could not remove {}: {}", note, TextFiles.explain(e));
        }
    }
}
