package dev.shakedown.runtime.bubblewrap;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * A folder that commands write to. It is used only while no process can write to it, and never follows a link, opens anything but a
 * regular file, or is stopped by a mode.
 */
public final class SandboxFolder {
    private static final int LARGEST_READ = 32 * CommandLimits.MIB;

    private final Path path;
    private final OptionalInt user;

    SandboxFolder(Path path, OptionalInt user) throws IOException {
        this.path = path;
        this.user = user;
        own(Files.createDirectory(path), 0755);
    }

    public Path path() {
        return path;
    }

    /** Lays files over whatever is there. */
    public void write(FileTree files) {
        try {
            for (Map.Entry<String, FileTree.Entry> entry : files.entries().entrySet()) {
                Path relative = within(entry.getKey())
                        .orElseThrow(() -> new TrialFault(
                                FailureCause.BROKEN_FIXTURE, "'" + entry.getKey() + "' is not a usable file name"));
                Path file = makeRoom(relative);
                Files.write(file, entry.getValue().content(), StandardOpenOption.CREATE_NEW);
                Files.setLastModifiedTime(file, FileTime.from(entry.getValue().modified()));
                own(file, entry.getValue().mode() & 0777);
            }
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** A regular file. Empty if it is missing, of another kind, or behind a link. */
    public Optional<byte[]> read(String name) {
        Optional<Path> relative = within(name);
        try {
            return relative.isEmpty()
                    ? Optional.empty()
                    : read(path, relative.get().iterator());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Leaves only folders and the regular files whose relative path passes the test. */
    public void retain(Predicate<String> wanted) {
        visit(path, file -> {
            if (!Files.isRegularFile(file, NOFOLLOW_LINKS)
                    || !wanted.test(path.relativize(file).toString())) {
                Files.delete(file);
            }
        });
    }

    public void clear() {
        try {
            UntrustedTrees.unlock(path);
            for (Path entry : UntrustedTrees.list(path)) {
                UntrustedTrees.delete(entry);
            }
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Copies the regular files. */
    public void copyTo(SandboxFolder other) {
        visit(path, file -> {
            if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
                int mode = UntrustedTrees.unlock(file);
                other.own(Files.copy(file, other.makeRoom(path.relativize(file))), mode & 0777);
            }
        });
    }

    public static TrialFault lost(IOException failure) {
        return new TrialFault(
                FailureCause.ENVIRONMENT_LOST, "the sandbox's scratch folder failed: " + TextFiles.explain(failure));
    }

    private static Optional<byte[]> read(Path current, Iterator<Path> rest) throws IOException {
        if (!(rest.hasNext()
                ? Files.isDirectory(current, NOFOLLOW_LINKS)
                : Files.isRegularFile(current, NOFOLLOW_LINKS))) {
            return Optional.empty();
        }
        int mode = UntrustedTrees.unlock(current);
        try {
            if (rest.hasNext()) {
                return read(current.resolve(rest.next()), rest);
            }
            if (Files.size(current) > LARGEST_READ) {
                throw new TrialFault(
                        FailureCause.RESOURCE_LIMIT,
                        current.getFileName() + " is larger than " + LARGEST_READ / CommandLimits.MIB + " MiB");
            }
            return Optional.of(Files.readAllBytes(current));
        } finally {
            UntrustedTrees.setMode(current, mode);
        }
    }

    private Optional<Path> within(String name) {
        try {
            Path target = path.resolve(name).normalize();
            return target.startsWith(path) && !target.equals(path)
                    ? Optional.of(path.relativize(target))
                    : Optional.empty();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Makes real folders down to a file, and removes what has its name. */
    private Path makeRoom(Path relative) throws IOException {
        Path current = path;
        for (Path name : relative) {
            if (Files.isDirectory(current, NOFOLLOW_LINKS)) {
                UntrustedTrees.unlock(current);
            } else {
                Files.deleteIfExists(current);
                own(Files.createDirectory(current), 0755);
            }
            current = current.resolve(name);
        }
        UntrustedTrees.delete(current);
        return current;
    }

    /** Gives a file or folder in it, which is no link, to the user that commands run as. */
    public void own(Path file, int mode) throws IOException {
        UntrustedTrees.setMode(file, mode);
        if (user.isPresent()) {
            Files.setAttribute(file, "unix:uid", user.getAsInt());
            Files.setAttribute(file, "unix:gid", user.getAsInt());
        }
    }

    private interface Visitor {
        void visit(Path file) throws IOException;
    }

    private static void visit(Path folder, Visitor visitor) {
        try {
            UntrustedTrees.unlock(folder);
            for (Path entry : UntrustedTrees.list(folder)) {
                if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                    visit(entry, visitor);
                } else {
                    visitor.visit(entry);
                }
            }
        } catch (IOException e) {
            throw lost(e);
        }
    }
}
