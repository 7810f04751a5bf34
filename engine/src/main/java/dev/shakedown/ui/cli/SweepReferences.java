package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.ArchiveFormat;
import dev.shakedown.engine.store.ArchiveTransfer;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Finds sweeps for a command that only reads them, and so takes an archive too. Closing it leaves no trace of those. */
final class SweepReferences implements AutoCloseable {
    private final Terminal terminal;
    private final SweepStore store;
    private final Map<Path, ArchiveTransfer.Opened> opened = new HashMap<>();

    SweepReferences(Terminal terminal, SweepStore store) {
        this.terminal = terminal;
        this.store = store;
    }

    /** Whether it names a file that is there, and has an archive's ending. */
    static boolean isArchive(Terminal terminal, String reference) {
        return reference.endsWith(ArchiveFormat.ENDING) && Files.isRegularFile(terminal.resolve(Path.of(reference)));
    }

    boolean isArchive(String reference) {
        return isArchive(terminal, reference);
    }

    StoredSweep find(String reference) throws InterruptedException {
        if (!isArchive(reference)) {
            try {
                return store.sweeps().find(reference);
            } catch (UserError e) {
                throw reference.endsWith(ArchiveFormat.ENDING) ? new UserError("there is no file " + reference, e) : e;
            }
        }
        Path file = terminal.resolve(Path.of(reference)).normalize();
        ArchiveTransfer.Opened archive = opened.get(file);
        if (archive == null) {
            archive = store.archives().open(file, reference);
            opened.put(file, archive);
        }
        return archive.sweep();
    }

    @Override
    public void close() throws InterruptedException {
        for (ArchiveTransfer.Opened archive : opened.values()) {
            archive.close();
        }
    }
}
