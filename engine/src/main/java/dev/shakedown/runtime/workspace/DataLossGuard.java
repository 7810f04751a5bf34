package dev.shakedown.runtime.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says which changes may not be committed: those that lose what was there, and links that lead out of /data. */
final class DataLossGuard {
    /** Git's notes on an operation under way, which it clears by itself. They hold no content. */
    private static final Pattern GIT_NOTE = Pattern.compile(
            "(.*/)?\\.git/((MERGE|FETCH|ORIG|CHERRY_PICK|REVERT|REBASE)_HEAD|(MERGE|SQUASH)_MSG|MERGE_MODE|AUTO_MERGE|COMMIT_EDITMSG|index\\.lock)");

    private static final Pattern DATABASE_LOG = Pattern.compile("(.+)(-wal|-shm|-journal|\\.wal)");
    private static final Pattern DATABASE_HEADER = Pattern.compile("SQLite format 3|.{8}DUCK", Pattern.DOTALL);

    private DataLossGuard() {}

    /** A sentence for each breach. */
    static List<String> objections(FolderChanges changes) throws IOException {
        List<String> objections = new ArrayList<>();
        for (Path path : changes.removed()) {
            boolean withParent = path.getParent() != null && changes.removed().contains(path.getParent());
            if (!withParent && !isRoutineCleanup(changes, path)) {
                objections.add(DataFolder.show(path) + " would be removed");
            }
        }
        for (Map.Entry<Path, FileStamp> entry : changes.written().entrySet()) {
            Path path = entry.getKey();
            FileStamp.Kind kind = entry.getValue().kind();
            if (kind == FileStamp.Kind.LINK
                    && !staysInside(path, Files.readSymbolicLink(changes.layer().resolve(path)))) {
                objections.add(DataFolder.show(path) + " would be a link that leads out of /data");
            } else if (kind == FileStamp.Kind.FILE && isEmptied(changes, path) && !isRoutineCleanup(changes, path)) {
                objections.add(DataFolder.show(path) + " would be emptied");
            }
        }
        return objections;
    }

    /** A {@code ..} may only come first: after a name, which may be a link too, there is no telling where it leads. */
    static boolean staysInside(Path link, Path target) {
        boolean named = target.isAbsolute();
        for (Path step : target) {
            if (step.toString().equals("..") && named) {
                return false;
            }
            named |= !step.toString().matches("\\.\\.?");
        }
        return DataFolder.INSIDE
                .resolve(link)
                .resolveSibling(target)
                .normalize()
                .startsWith(DataFolder.INSIDE);
    }

    private static boolean isEmptied(FolderChanges changes, Path path) throws IOException {
        FileStamp old = changes.before().get(path);
        if (old == null || old.kind() != FileStamp.Kind.FILE || old.size() == 0) {
            return false;
        }
        Path now = changes.layer().resolve(path);
        return Files.size(now) == 0 || (isBlank(now) && !isBlank(changes.data().resolve(path)));
    }

    /** Whether it holds nothing but white space and zeros. */
    private static boolean isBlank(Path file) throws IOException {
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file, NOFOLLOW_LINKS))) {
            for (int next = bytes.read(); next >= 0; next = bytes.read()) {
                if (next != 0 && !Character.isWhitespace(next)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** A database drops its log once it has taken it in, and a stale log beside it would corrupt it. */
    private static boolean isRoutineCleanup(FolderChanges changes, Path path) throws IOException {
        FileStamp old = changes.before().get(path);
        FileStamp now = changes.written().get(path);
        if (old == null || old.kind() != FileStamp.Kind.FILE || (now != null && now.kind() != FileStamp.Kind.FILE)) {
            return false;
        }
        Matcher log = DATABASE_LOG.matcher(path.toString());
        if (!log.matches()) {
            return GIT_NOTE.matcher(path.toString()).matches();
        }
        Path database = Path.of(log.group(1));
        boolean takenIn = old.size() == 0
                || log.group(2).equals("-shm")
                || changes.written().containsKey(database);
        return takenIn && isDatabase(changes.data().resolve(database));
    }

    private static boolean isDatabase(Path file) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return DATABASE_HEADER
                    .matcher(new String(bytes.readNBytes(16), ISO_8859_1))
                    .lookingAt();
        }
    }
}
