package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a commit is about to do, written down before it touches the data folder. While the journal is there the commit
 * does not count, and whoever finds it undoes the commit.
 *
 * @param id names the commit's drafts, and its folder of replaced contents
 */
record CommitJournal(String id, List<Entry> entries) {
    private static final Logger LOG = LoggerFactory.getLogger(CommitJournal.class);
    private static final String PENDING = ".pending";
    private static final String FILE = "journal.json";

    /**
     * @param path as the path of a URI, which can hold a name in any encoding
     * @param size with {@code mode} and {@code modified}: of the file that is placed, or else of the file as it was
     */
    record Entry(CommitPlan.Action action, String path, long size, int mode, String modified) {
        static Entry of(CommitPlan.Action action, Path path, FileStamp stamp) {
            return new Entry(
                    action,
                    Path.of("/").resolve(path).toUri().getRawPath(),
                    stamp.size(),
                    stamp.mode(),
                    stamp.modified().toInstant().toString());
        }

        Path relative() {
            return Path.of("/").relativize(Path.of(URI.create("file://" + path)));
        }

        FileTime time() {
            return FileTime.from(Instant.parse(modified));
        }
    }

    /** Where the bytes wait that a step writes into an existing file. */
    static Path staged(Path history, int step) {
        return history.resolve(PENDING).resolve(Integer.toString(step));
    }

    /** Comes just before a step touches an existing file. Without it, any change to that file is somebody else's. */
    static void noteStarted(Path staged) throws IOException {
        Files.createFile(started(staged));
    }

    private static Path started(Path staged) {
        return staged.resolveSibling(staged.getFileName() + ".started");
    }

    static void begin(Path history) throws IOException {
        Files.createDirectory(history.resolve(PENDING));
    }

    /** From here on the commit counts. */
    static void end(Path history) throws IOException {
        Files.deleteIfExists(history.resolve(PENDING).resolve(FILE));
        UntrustedTrees.delete(history.resolve(PENDING));
    }

    /** Undoes the commit that is under way or was cut short, if there is one. It can itself be cut short and run again. */
    static boolean undoPending(DataFolder data, Path history) throws IOException {
        Path file = history.resolve(PENDING).resolve(FILE);
        boolean found = Files.exists(file);
        if (found) {
            CommitJournal journal = Json.MAPPER.readValue(Files.readAllBytes(file), CommitJournal.class);
            boolean whole = true;
            for (int step = journal.entries.size() - 1; step >= 0; step--) {
                if (!journal.undo(step, data, history)) {
                    whole = false;
                    LOG.warn(
                            "{} was left as it is: something else changed it after a commit was cut short. Earlier contents are in {}",
                            DataFolder.show(journal.entries.get(step).relative()),
                            history.resolve(journal.id));
                }
            }
            Files.delete(file);
            if (whole) {
                UntrustedTrees.delete(history.resolve(journal.id));
            }
        }
        end(history);
        return found;
    }

    void write(Path history) throws IOException {
        Path draft = Files.writeString(
                history.resolve(PENDING).resolve("draft"), Json.write(this), CREATE_NEW, StandardOpenOption.DSYNC);
        Files.move(draft, draft.resolveSibling(FILE), StandardCopyOption.ATOMIC_MOVE);
    }

    Path draft(int step, Path target) {
        return target.resolveSibling(".shakedown-" + id + "-" + step);
    }

    /** @return false if the entry holds somebody else's work, which stays */
    private boolean undo(int step, DataFolder data, Path history) throws IOException {
        Entry entry = entries.get(step);
        Path target = data.root().resolve(entry.relative());
        Path kept = history.resolve(id).resolve(entry.relative());
        return switch (entry.action()) {
            case MAKE_FOLDER -> removeFolder(target);
            case PLACE -> {
                boolean neverPlaced = Files.deleteIfExists(draft(step, target));
                yield neverPlaced || (removePlaced(entry, target, kept) && putBack(kept, target));
            }
            case REMOVE -> putBack(kept, target);
            case REWRITE, APPEND ->
                !Files.exists(started(staged(history, step))) || restore(entry, data, kept, staged(history, step));
        };
    }

    private static boolean removeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            return true;
        }
        return UntrustedTrees.list(folder).isEmpty() && Files.deleteIfExists(folder);
    }

    private static boolean removePlaced(Entry entry, Path target, Path kept) throws IOException {
        FileStamp now = FileStamp.of(target).orElse(null);
        if (now == null) {
            return true;
        }
        boolean ours = now.kind() == FileStamp.Kind.LINK
                ? now.size() == entry.size() || Files.isSymbolicLink(kept)
                : now.size() == entry.size()
                        && now.modified().toMillis() == entry.time().toMillis();
        return ours && Files.deleteIfExists(target);
    }

    private static boolean putBack(Path kept, Path target) throws IOException {
        if (Files.exists(kept, NOFOLLOW_LINKS) && !Files.exists(target, NOFOLLOW_LINKS)) {
            Files.copy(kept, target, NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
        }
        return true;
    }

    private static boolean restore(Entry entry, DataFolder data, Path kept, Path staged) throws IOException {
        Path target = data.root().resolve(entry.relative());
        FileStamp now = FileStamp.of(target).orElse(null);
        if (now == null || now.kind() != FileStamp.Kind.FILE) {
            return false;
        }
        boolean append = entry.action() == CommitPlan.Action.APPEND;
        if (append ? now.size() != entry.size() : Files.mismatch(target, kept) >= 0) {
            try (FileChannel file = data.openToEdit(entry.relative(), READ, WRITE)) {
                if (append && now.size() > entry.size() && FileBytes.isMixOf(file, entry.size(), staged, staged)) {
                    file.truncate(entry.size());
                } else if (!append
                        && now.size() >= Math.min(entry.size(), Files.size(staged))
                        && FileBytes.isMixOf(file, 0, kept, staged)) {
                    FileBytes.overwrite(file, kept);
                } else {
                    return false;
                }
            }
        }
        FolderCommit.describe(target, entry.mode(), entry.time());
        return true;
    }
}
