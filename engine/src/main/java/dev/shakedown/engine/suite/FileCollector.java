package dev.shakedown.engine.suite;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Lists the files of a snapshot, and reads them only when all of them are known to fit. */
final class FileCollector extends SimpleFileVisitor<Path> {
    static final int MOST_FILES = 20_000;
    static final int MOST_MEBIBYTES = 128;

    /** What tools, editors and file managers leave behind. An archive in a snapshot would double the next archive. */
    private static final Pattern IGNORED = Pattern.compile(
            "\\.(git|hg|svn|terraform|idea|venv|DS_Store)|node_modules"
                    + "|__pycache__|__MACOSX|Thumbs\\.db|desktop\\.ini|(\\._|\\.#|~\\$|\\.~lock\\.).*|.*(~|\\.swp|.\\.shakedown)");

    /** A suite's own folder is often the working folder too, and a snapshot goes into the database. */
    private static final Pattern IGNORED_AT_ROOT =
            Pattern.compile(IGNORED.pattern() + "|\\.env(rc|\\..*)?|shakedown\\.ya?ml");

    private final Path root;
    private final SortedMap<String, PosixFileAttributes> found = new TreeMap<>();
    private long bytes;

    /** @param root a real path, which no link may leave */
    FileCollector(Path root) {
        this.root = root;
    }

    Set<String> paths() {
        return found.keySet();
    }

    void addTree(Path start) throws IOException {
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
    }

    void addFile(Path file) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new UserError(file + " is not a regular file");
        }
        if (found.put(root.relativize(file).toString(), attributes) == null) {
            bytes += attributes.size();
        }
        requireRoom(found.size(), bytes, file.toString());
    }

    /** @param file the one that was counted last */
    static void requireRoom(int files, long bytes, String file) {
        if (files > MOST_FILES || bytes > (long) MOST_MEBIBYTES << 20) {
            throw new UserError("a suite may hold " + Texts.count(MOST_FILES, "file") + " and " + MOST_MEBIBYTES
                    + " MiB, and " + file + " takes it past that");
        }
    }

    FileTree read() throws IOException {
        SortedMap<String, FileTree.Entry> entries = new TreeMap<>();
        for (var file : found.entrySet()) {
            int mode = file.getValue().permissions().stream()
                    .mapToInt(FileCollector::bit)
                    .sum();
            Instant modified = file.getValue().lastModifiedTime().toInstant();
            entries.put(
                    file.getKey(), new FileTree.Entry(Files.readAllBytes(root.resolve(file.getKey())), mode, modified));
        }
        return new FileTree(entries);
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
        return isIncluded(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (isIncluded(file)) {
            addFile(file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (isIgnored(file)) {
            return FileVisitResult.CONTINUE;
        }
        if (failure instanceof FileSystemLoopException) {
            throw new UserError(file + " is a link to a folder that holds it");
        }
        throw failure;
    }

    private boolean isIncluded(Path path) throws IOException {
        if (isIgnored(path)) {
            return false;
        }
        if (Files.isSymbolicLink(path)
                && !(Files.exists(path) && path.toRealPath().startsWith(root))) {
            throw new UserError(path + " is a link to " + Files.readSymbolicLink(path) + ", which is "
                    + (Files.exists(path) ? "outside the suite; copy it in" : "missing"));
        }
        return true;
    }

    private boolean isIgnored(Path path) {
        Pattern skipped = root.equals(path.getParent()) ? IGNORED_AT_ROOT : IGNORED;
        return !path.equals(root)
                && skipped.matcher(String.valueOf(path.getFileName())).matches();
    }

    /** The constants are declared in the order of a mode's bits, from the owner's read bit down. */
    @SuppressWarnings("EnumOrdinal")
    private static int bit(PosixFilePermission permission) {
        return 0400 >> permission.ordinal();
    }
}
