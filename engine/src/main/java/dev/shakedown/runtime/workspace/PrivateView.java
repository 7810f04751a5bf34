package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A data folder as commands see it: all that they write lands in a private layer. The layer is an overlay that starts
 * empty, or else a whole copy, which shares its blocks with the original where the file system can do that.
 */
final class PrivateView {
    private static final String OPAQUE = "overlay.opaque";

    /** For the snapshots of files that scripts name. */
    private static final long SNAPSHOT_ROOM = 64 << 20;

    private final DataFolder folder;
    private final Path data;
    private final SandboxFolder files;
    private final Path layer;
    private final SandboxMount mount;
    private final SortedMap<Path, FileStamp> before;
    private final OriginalFiles snapshots;
    private final ReadWatch reads;
    private final Set<Path> contested;
    private final List<Path> missed = new ArrayList<>();
    private long room = SNAPSHOT_ROOM;
    private boolean unseen = true;

    /** What the engine put in the layer, as it was then. */
    private final Map<Path, FileStamp> copied = new HashMap<>();

    private PrivateView(
            DataFolder folder,
            ScratchFolder scratch,
            String name,
            SandboxMount mount,
            SortedMap<Path, FileStamp> before,
            Set<Path> contested) {
        this.folder = folder;
        this.data = folder.root();
        this.files = scratch.folder(name);
        this.layer = files.path();
        this.mount = mount;
        this.before = before;
        this.snapshots =
                new OriginalFiles(folder, scratch.folder(name + "-snapshots").path());
        this.reads = new ReadWatch(layer);
        this.contested = contested;
    }

    /**
     * @param name of the layer among the scratch folders
     * @param contested files that get a snapshot whatever their size, and whether or not a script names them
     */
    static PrivateView open(DataFolder data, ScratchFolder scratch, String name, boolean overlay, Set<Path> contested)
            throws IOException, InterruptedException {
        data.reading().lockInterruptibly();
        try {
            SortedMap<Path, FileStamp> before = FileStamp.ofTree(data.root(), false);
            before.values().removeIf(stamp -> stamp.kind() == FileStamp.Kind.OTHER);
            if (overlay && isOneFileSystem(data.root(), before)) {
                return new PrivateView(data, scratch, name, overlay(data, scratch, name), before, contested);
            }
            SandboxFolder layer = scratch.folder(name);
            copy(data.root(), before, layer);
            scratch.exemptContents();
            PrivateView view = new PrivateView(
                    data,
                    scratch,
                    name,
                    SandboxMount.writable(layer.path(), DataFolder.INSIDE.toString()),
                    before,
                    contested);
            view.copied.putAll(FileStamp.ofTree(layer.path(), false));
            return view;
        } finally {
            data.reading().unlock();
        }
    }

    /** An overlay does not show what is mounted below its folder. */
    private static boolean isOneFileSystem(Path root, Map<Path, FileStamp> entries) throws IOException {
        long device = (Long) Files.getAttribute(root, "unix:dev");
        return entries.values().stream()
                .noneMatch(stamp -> stamp.kind() == FileStamp.Kind.FOLDER && stamp.device() != device);
    }

    static SandboxMount overlay(DataFolder data, ScratchFolder scratch, String name) {
        return SandboxMount.overlay(
                scratch.folder(name).path(),
                DataFolder.INSIDE.toString(),
                new SandboxMount.Overlay(
                        data.root(), scratch.folder(name + "-work").path()));
    }

    SandboxMount mount() {
        return mount;
    }

    /** Fixes what a script will see of the files that it names. No command may be running. */
    void takeSnapshots(String script) throws IOException, InterruptedException {
        reads.update();
        Set<String> words = new HashSet<>(Arrays.asList(script.split("\\.(?!\\S)|[^\\p{L}\\p{M}\\p{N}_.+-]+", -1)));
        for (Map.Entry<Path, FileStamp> entry : before.entrySet()) {
            Path path = entry.getKey();
            String name = String.valueOf(path.getFileName());
            boolean named = words.contains(name) || (name.contains(" ") && script.contains(name));
            if (entry.getValue().kind() == FileStamp.Kind.FILE
                    && (contested.contains(path) || (named && entry.getValue().size() <= room))
                    && !snapshots.taken().containsKey(path)
                    && isAsGiven(path)) {
                room = Math.max(0, room - entry.getValue().size());
                folder.reading().lockInterruptibly();
                try {
                    for (Path taken : snapshots.take(path)) {
                        show(taken, before.getOrDefault(taken, entry.getValue()).mode());
                    }
                } finally {
                    folder.reading().unlock();
                }
            }
        }
        unseen = false;
    }

    /** On root's overlay, a file that appears while a command runs is not that command's to write. */
    void noteDenials(String printed) throws IOException {
        List<String> denials = printed.lines()
                .filter(line -> line.contains("Permission denied"))
                .toList();
        if (!denials.isEmpty()) {
            FileStamp.ofTree(data, false).keySet().stream()
                    .filter(path -> !before.containsKey(path))
                    .filter(path ->
                            denials.stream().anyMatch(line -> line.contains(String.valueOf(path.getFileName()))))
                    .filter(path -> Files.isWritable(data.resolve(path)))
                    .forEach(missed::add);
        }
    }

    /** @throws CommitConflict if a command was denied a file that something else had just made */
    void requireNothingMissed() throws CommitConflict {
        if (!missed.isEmpty()) {
            throw new CommitConflict(missed, true);
        }
    }

    /** Whether no command has touched a file, its database's other files or the way to it. */
    private boolean isAsGiven(Path path) throws IOException {
        for (int depth = 1; depth < path.getNameCount(); depth++) {
            Path above = path.subpath(0, depth);
            Path inLayer = layer.resolve(above);
            boolean open = Files.exists(inLayer, NOFOLLOW_LINKS)
                    ? Files.isDirectory(inLayer, NOFOLLOW_LINKS)
                            && isOpen(inLayer)
                            && (mount.overlay() == null || !isOpaque(above))
                    : mount.overlay() != null;
            if (!open) {
                return false;
            }
        }
        for (String ending : List.of("", SqliteFiles.LOG, SqliteFiles.JOURNAL)) {
            Path file = SqliteFiles.beside(path, ending);
            boolean untouched = Files.exists(layer.resolve(file), NOFOLLOW_LINKS)
                    ? Objects.equals(FileStamp.of(layer.resolve(file)).orElse(null), copied.get(file))
                    : !copied.containsKey(file);
            if (!untouched) {
                return false;
            }
        }
        return isOpen(layer) && SqliteFiles.databaseOf(path).equals(path);
    }

    private static boolean isOpen(Path folder) {
        return Files.isReadable(folder) && Files.isWritable(folder) && Files.isExecutable(folder);
    }

    /** Puts a file's snapshot in the layer. */
    private void show(Path path, int mode) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        for (int depth = 1; depth < path.getNameCount(); depth++) {
            Path above = layer.resolve(path.subpath(0, depth));
            if (!Files.exists(above, NOFOLLOW_LINKS)) {
                FileStamp stamp = requireNonNull(before.get(path.subpath(0, depth)));
                files.own(Files.createDirectory(above), stamp.mode() | 0700);
                times.put(above, stamp.modified());
            }
        }
        Path snapshot = requireNonNull(snapshots.taken().get(path));
        Path file = Files.copy(snapshot, layer.resolve(path), StandardCopyOption.REPLACE_EXISTING);
        times.put(file, Files.getLastModifiedTime(snapshot));
        for (Map.Entry<Path, FileTime> time : times.entrySet()) {
            Files.setLastModifiedTime(time.getKey(), time.getValue());
        }
        // An earlier command may have read the file without naming it.
        if (unseen) {
            reads.watch(path);
        }
        files.own(file, mode);
        copied.put(path, FileStamp.of(file).orElseThrow());
    }

    /** No command may be running. */
    FolderChanges changes() throws IOException {
        SortedMap<Path, FileStamp> after = FileStamp.ofTree(layer, true);
        reads.update();
        SortedMap<Path, FileStamp> written = new TreeMap<>();
        for (Map.Entry<Path, FileStamp> entry : after.entrySet()) {
            if (isWritten(entry.getKey(), entry.getValue())) {
                written.put(entry.getKey(), entry.getValue());
            }
        }
        FolderChanges changes =
                new FolderChanges(data, layer, before, written, removed(after), snapshots.taken(), reads.blind());
        SqliteFiles.leaveOutQueries(changes);
        return changes;
    }

    private boolean isWritten(Path path, FileStamp now) throws IOException {
        FileStamp old = before.get(path);
        if (now.kind() == FileStamp.Kind.OTHER || now.equals(copied.get(path))) {
            return false;
        }
        if (now.kind() == FileStamp.Kind.FILE && !Files.isReadable(layer.resolve(path))) {
            UntrustedTrees.unlock(layer.resolve(path));
        }
        if (old == null || old.kind() != now.kind()) {
            return true;
        }
        // An overlay copies a file up as soon as it is opened for writing, as SQLite does for any query.
        return switch (now.kind()) {
            case FILE -> now.mode() != old.mode() || differs(path, now, old);
            case LINK -> true;
            case FOLDER, OTHER -> false;
        };
    }

    private boolean differs(Path path, FileStamp now, FileStamp old) throws IOException {
        Path snapshot = snapshots.taken().get(path);
        if (snapshot != null) {
            return !now.modified().equals(Files.getLastModifiedTime(snapshot))
                    || Files.mismatch(layer.resolve(path), snapshot) >= 0;
        }
        boolean comparable = FileStamp.of(data.resolve(path)).equals(Optional.of(old));
        return !now.modified().equals(old.modified())
                || now.size() != old.size()
                || (comparable && Files.mismatch(layer.resolve(path), data.resolve(path)) >= 0);
    }

    private SortedSet<Path> removed(Map<Path, FileStamp> after) throws IOException {
        SortedSet<Path> removed = new TreeSet<>();
        // Folders through which nothing of the data folder shows.
        Set<Path> covered = new HashSet<>();
        for (Map.Entry<Path, FileStamp> entry : before.entrySet()) {
            Path path = entry.getKey();
            FileStamp now = after.get(path);
            boolean hidden = mount.overlay() == null || covered.contains(path.getParent());
            if (now == null ? hidden : now.kind() != entry.getValue().kind()) {
                removed.add(path);
                covered.add(path);
            } else if (now != null && now.kind() == FileStamp.Kind.FOLDER && (hidden || isOpaque(path))) {
                covered.add(path);
            }
        }
        return removed;
    }

    /** How an overlay marks a folder that was removed and made again. */
    private boolean isOpaque(Path folder) throws IOException {
        return Files.getFileAttributeView(layer.resolve(folder), UserDefinedFileAttributeView.class)
                .list()
                .contains(OPAQUE);
    }

    /** What the engine cannot read is left out of the view, and out of {@code entries}. */
    private static void copy(Path data, SortedMap<Path, FileStamp> entries, SandboxFolder layer)
            throws IOException, InterruptedException {
        entries.entrySet()
                .removeIf(entry -> entry.getValue().kind() == FileStamp.Kind.FILE
                        && !Files.isReadable(data.resolve(entry.getKey())));
        for (Map.Entry<Path, FileStamp> entry : entries.entrySet()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            FileStamp stamp = entry.getValue();
            Path copy = Files.copy(data.resolve(entry.getKey()), layer.path().resolve(entry.getKey()), NOFOLLOW_LINKS);
            if (stamp.kind() == FileStamp.Kind.FILE) {
                Files.setLastModifiedTime(copy, stamp.modified());
                layer.own(copy, stamp.mode());
            } else if (stamp.kind() == FileStamp.Kind.FOLDER) {
                layer.own(copy, stamp.mode() | 0700);
            }
        }
        for (Map.Entry<Path, FileStamp> entry : entries.entrySet()) {
            if (entry.getValue().kind() == FileStamp.Kind.FOLDER) {
                Files.setLastModifiedTime(
                        layer.path().resolve(entry.getKey()), entry.getValue().modified());
            }
        }
    }
}
