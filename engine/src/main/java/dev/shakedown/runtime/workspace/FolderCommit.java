package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Brings changes that the {@link DataLossGuard} has passed into the data folder: all of them, or after a failure or a kill none.
 * An existing file is written in place, so its hard links, its owner and whoever has it open stay with it. What it held is
 * kept first.
 */
public final class FolderCommit {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** An append replaces nothing, so a larger file is not copied for one. */
    private static final long LARGEST_KEPT_FOR_APPEND = 16 << 20;

    private final DataFolder data;
    private final FolderChanges changes;
    private final Path history;
    private final List<CommitPlan.Step> steps;
    private final String id =
            TIME.format(Instant.now()) + "-" + HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    private final Path kept;

    /** @param replaced the folder with the earlier contents of the changed files, if any had some */
    public record Result(List<String> changed, @Nullable Path replaced) {
        static final Result NOTHING = new Result(List.of(), null);
    }

    private interface Work<T> {
        T run() throws IOException;
    }

    private FolderCommit(DataFolder data, FolderChanges changes, Path history) throws IOException {
        this.data = data;
        this.changes = changes;
        this.history = history;
        this.steps = CommitPlan.of(changes);
        this.kept = history.resolve(id);
    }

    /**
     * @throws CommitConflict with the folder as it was
     * @throws UnsafeChange likewise
     */
    static Result apply(DataFolder data, FolderChanges changes, Path history) throws IOException, InterruptedException {
        return exclusively(data, history, () -> {
            CommitJournal.undoPending(data, history);
            FolderCommit commit = new FolderCommit(data, changes, history);
            try {
                return commit.write();
            } catch (IOException | RuntimeException e) {
                try {
                    if (!CommitJournal.undoPending(data, history)) {
                        UntrustedTrees.delete(commit.kept);
                    }
                } catch (IOException also) {
                    e.addSuppressed(also);
                }
                throw e;
            }
        });
    }

    /** @return whether there was a commit that a kill had cut short, which is now undone */
    public static boolean recover(DataFolder data, Path history) throws IOException, InterruptedException {
        return Files.isDirectory(history) && exclusively(data, history, () -> CommitJournal.undoPending(data, history));
    }

    /** Shuts out this process's readers and other agents' commits. An interrupt would close a file halfway, so none gets in. */
    private static <T> T exclusively(DataFolder data, Path history, Work<T> work)
            throws IOException, InterruptedException {
        data.writing().lockInterruptibly();
        try {
            return CompletableFuture.supplyAsync(() -> locked(history, work), Thread::startVirtualThread)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw requireNonNull(failure.getCause());
            }
            throw e;
        } finally {
            data.writing().unlock();
        }
    }

    private static <T> T locked(Path history, Work<T> work) {
        try {
            Files.createDirectories(
                    history, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            try (FileChannel lock = FileChannel.open(history.resolve(".lock"), CREATE, WRITE)) {
                lock.lock();
                return work.run();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies and drafts come first, so that a full disk mostly shows before any file is changed. */
    private Result write() throws IOException {
        CommitJournal.begin(history);
        List<CommitJournal.Entry> entries = new ArrayList<>();
        for (CommitPlan.Step step : steps) {
            entries.add(prepare(step, CommitJournal.staged(history, entries.size())));
        }
        CommitJournal journal = new CommitJournal(id, entries);
        journal.write(history);
        for (int at = 0; at < steps.size(); at++) {
            Path path = steps.get(at).path();
            switch (steps.get(at).action()) {
                case MAKE_FOLDER -> makeFolder(path);
                case PLACE -> draft(path, journal.draft(at, live(path)));
                case REWRITE, REMOVE, APPEND -> {}
            }
        }
        for (int at = 0; at < steps.size(); at++) {
            Path path = steps.get(at).path();
            switch (steps.get(at).action()) {
                case MAKE_FOLDER -> {}
                case PLACE -> {
                    requireUntouched(path);
                    Files.move(journal.draft(at, live(path)), live(path), StandardCopyOption.ATOMIC_MOVE);
                }
                case REWRITE -> rewrite(path, CommitJournal.staged(history, at));
                case REMOVE -> Files.delete(live(path));
                case APPEND -> append(path, CommitJournal.staged(history, at));
            }
        }
        CommitJournal.end(history);
        return new Result(
                changes.written().entrySet().stream()
                        .filter(entry -> entry.getValue().kind() != FileStamp.Kind.FOLDER)
                        .map(entry -> DataFolder.show(entry.getKey()))
                        .toList(),
                Files.exists(kept) ? kept : null);
    }

    private CommitJournal.Entry prepare(CommitPlan.Step step, Path staged) throws IOException {
        Path path = step.path();
        CommitPlan.Action action = step.action();
        FileStamp now = FileStamp.of(live(path)).orElse(null);
        if (now != null && (action != CommitPlan.Action.APPEND || now.size() <= LARGEST_KEPT_FOR_APPEND)) {
            keep(path, now);
        }
        if (action == CommitPlan.Action.REWRITE || action == CommitPlan.Action.APPEND) {
            try (FileChannel source = FileChannel.open(changes.layer().resolve(path), READ, NOFOLLOW_LINKS);
                    FileChannel target = FileChannel.open(staged, CREATE_NEW, WRITE)) {
                FileBytes.copy(source, step.from(), target);
            }
        }
        if (action == CommitPlan.Action.MAKE_FOLDER || action == CommitPlan.Action.PLACE) {
            return CommitJournal.Entry.of(action, path, wanted(path));
        }
        if (now == null) {
            throw new CommitConflict(List.of(path), false);
        }
        return CommitJournal.Entry.of(action, path, now);
    }

    private void keep(Path path, FileStamp stamp) throws IOException {
        Path copy = kept.resolve(path);
        Files.createDirectories(copy.resolveSibling(".").normalize());
        Files.copy(live(path), copy, NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
        if (stamp.kind() == FileStamp.Kind.FILE) {
            try (FileChannel onlyCopy = FileChannel.open(copy, READ, NOFOLLOW_LINKS)) {
                onlyCopy.force(false);
            }
        }
    }

    private void makeFolder(Path path) throws IOException {
        Path folder = Files.createDirectory(live(path));
        UntrustedTrees.setMode(folder, wanted(path).mode() | 0700);
        giveOwner(folder, folder.resolveSibling("."));
    }

    private void draft(Path path, Path draft) throws IOException {
        Files.copy(changes.layer().resolve(path), draft, NOFOLLOW_LINKS);
        if (wanted(path).kind() == FileStamp.Kind.FILE) {
            // A file that its owner cannot read is as good as gone.
            describe(draft, wanted(path).mode() | 0400, wanted(path).modified());
        }
        giveOwner(draft, changes.before().containsKey(path) ? live(path) : draft.resolveSibling("."));
    }

    private void rewrite(Path path, Path content) throws IOException {
        requireUntouched(path);
        CommitJournal.noteStarted(content);
        if (Files.mismatch(content, kept.resolve(path)) >= 0) {
            try (FileChannel file = openAlone(path, WRITE)) {
                FileBytes.overwrite(file, content);
            }
        }
        describe(live(path), wanted(path).mode() | 0400, wanted(path).modified());
    }

    /** In blocks that end with a line, so that another program's lines cannot land inside one. */
    private void append(Path path, Path addition) throws IOException {
        if (!changes.blind().contains(path)) {
            requireUntouched(path);
        }
        try (FileChannel file = openAlone(path, APPEND);
                FileChannel source = FileChannel.open(addition, READ)) {
            CommitJournal.noteStarted(addition);
            ByteBuffer block = ByteBuffer.allocate(1 << 20);
            while (source.read(block) > 0 || block.position() > 0) {
                int filled = block.position();
                int end = filled;
                while (end > 0 && block.get(end - 1) != '\n') {
                    end--;
                }
                file.write(block.flip().limit(end == 0 ? filled : end));
                block.limit(filled).compact();
            }
            file.force(false);
        }
    }

    /** The lock also finds, and keeps out, databases of users and containers that /proc does not show. */
    private FileChannel openAlone(Path path, OpenOption access) throws IOException {
        FileChannel file;
        try {
            file = data.openToEdit(path, access);
        } catch (FileSystemException e) {
            throw new UnsafeChange(path, "cannot be written in place: " + TextFiles.explain(e));
        }
        if (file.tryLock() == null) {
            file.close();
            throw new UnsafeChange(path, "is locked by another program; stop it first, or write to another file");
        }
        return file;
    }

    /** Copies take time, so the plan's check is made again at the last moment. */
    private void requireUntouched(Path path) throws IOException {
        if (!Objects.equals(
                FileStamp.of(live(path)).orElse(null), changes.before().get(path))) {
            throw new CommitConflict(List.of(path), false);
        }
    }

    private FileStamp wanted(Path path) {
        return requireNonNull(changes.written().get(path));
    }

    private Path live(Path path) {
        return changes.data().resolve(path);
    }

    /** Sets a file's mode and time, as far as the engine's user may. */
    static void describe(Path file, int mode, FileTime modified) throws IOException {
        FileStamp now = FileStamp.of(file).orElse(null);
        try {
            if (now != null && now.mode() != mode) {
                Files.setAttribute(file, "unix:mode", mode, NOFOLLOW_LINKS);
            }
            if (now != null && !now.modified().equals(modified)) {
                Files.setAttribute(file, "lastModifiedTime", modified, NOFOLLOW_LINKS);
            }
        } catch (FileSystemException ignored) {
            // Only its owner may, and the content is whole all the same.
        }
    }

    /** Only root can give files away. Anyone else keeps them. */
    private static void giveOwner(Path path, Path like) throws IOException {
        try {
            for (String attribute : List.of("unix:gid", "unix:uid")) {
                Files.setAttribute(
                        path, attribute, Files.getAttribute(like, attribute, NOFOLLOW_LINKS), NOFOLLOW_LINKS);
            }
        } catch (FileSystemException ignored) {
            // The file is whole all the same.
        }
    }
}
